"""How many cores this process may use."""


def cores() -> int:
    """The fewest of the machine's, those that the process is tied to, and its container's CPU quota."""
    from loky import cpu_count

    return int(cpu_count())
