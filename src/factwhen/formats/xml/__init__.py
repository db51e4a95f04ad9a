"""CAT XML and TimeML. Each holds one document a file, and keeps what its input had."""
