"""Charts drawn with pyqtgraph: on screen, and into images and PDFs."""
