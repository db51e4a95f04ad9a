"""PDF: from what each page draws, to lines, to blocks."""
