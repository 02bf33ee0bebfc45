"""What a phone's camera makes of a screen."""

from io import BytesIO

import zxingcpp
from PIL import Image


def scan(page):
    """The text of each QR code in a screenshot of what the window shows."""
    picture = Image.open(BytesIO(page.screenshot()))
    return [code.text for code in zxingcpp.read_barcodes(picture, zxingcpp.BarcodeFormat.QRCode)]
