"""From a line to what it means: exactly if it can be, and otherwise by the frames in `english`."""
