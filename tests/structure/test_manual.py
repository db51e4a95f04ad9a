import doctest


def test_the_example(root):
    result = doctest.testfile(str(root / "docs/structure.md"), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed
