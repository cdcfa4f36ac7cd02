"""Game records and pictures for pegbox. Reach them through `pegbox.formats`."""
