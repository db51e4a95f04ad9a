// The content that content.py made and packing.py packed. Its parts are shared, so nothing may change one.

let content = null;

// A number as Python prints it, such as 1.0 or a tweet's id.
class Literal extends String {}

function unpacked({ key, values: items }) {
  const values = [];
  for (const item of items) {
    if (Array.isArray(item)) {
      const keys = values[item[0]];
      const value = keys ? {} : [];
      for (let i = 1; i < item.length; i++) value[keys ? keys[i - 1] : i - 1] = values[item[i]];
      values.push(value);
    } else {
      values.push(item?.literal ? new Literal(item.literal) : item);
    }
  }
  return { ...values.at(-1), key };
}

const picked = (object, keys) => Object.fromEntries(keys.filter((key) => key in object).map((key) => [key, object[key]]));
const articleOf = (mention) => content.articles[content.mentions[mention].article];
