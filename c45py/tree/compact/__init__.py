"""Small trees: grown, cut to size, and refitted. Start reading at `learn.py`."""
