def test_an_events_context_ends_with_its_block(cli):
    output = cli("analyze", "--text", "- the mill closed\n- a museum opened")[1]
    (row,) = (line for line in output.splitlines() if line.startswith("closed"))
    assert row.rstrip().endswith("  - the mill closed")
