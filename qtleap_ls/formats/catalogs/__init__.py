"""Files that pair each message with its translation: PO, MO, XLIFF and .gaz lists."""
