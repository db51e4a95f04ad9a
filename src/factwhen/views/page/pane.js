// A long run of rows or paragraphs. It draws a stretch of them, and more on scrolling.

class Pane {
  constructor(node, earlier, later, step, draw) {
    Object.assign(this, { node, earlier, later, step, draw, length: 0, first: 0, last: 0 });
    earlier.onclick = () => this.extend(Math.max(0, this.first - step), this.last);
    later.onclick = () => this.extend(this.first, Math.min(this.length, this.last + step));
    new IntersectionObserver((seen) => seen.at(-1).isIntersecting && later.click(), { rootMargin: "400px" }).observe(later);
  }

  open(length, first = 0, size = this.step) {
    this.length = length;
    this.first = this.last = Math.max(0, Math.min(first, length - 1));
    this.node.replaceChildren();
    this.extend(this.first, Math.min(length, this.first + size));
  }

  redraw(length) {
    this.open(length, this.first, Math.max(this.step, this.last - this.first));
  }

  reach(index) {
    if (index < this.first || index >= this.last) this.open(this.length, index - this.step / 2);
  }

  extend(first, last) {
    const drawn = (from, to) => filled(new DocumentFragment(), Array.from({ length: to - from }, (_, i) => this.draw(from + i)).flat());
    this.node.prepend(drawn(first, this.first));
    this.node.append(drawn(this.last, last));
    Object.assign(this, { first, last });
    this.earlier.hidden = first === 0;
    this.later.hidden = last === this.length;
  }
}
