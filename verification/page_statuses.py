"""Why a page or a file was not read, in words. Checks and the library both report it."""

from django.utils.translation import gettext_lazy as _

PAGE_STATUSES = {
    "read": _("Read"),
    "pending": _("Waiting to be read."),
    "erased": _("An admin has erased this text."),
    "bad_url": _("This is not a web address."),
    "private_address": _("The address is on a private network."),
    "unreachable": _("The site could not be reached."),
    "timed_out": _("The page took too long."),
    "not_found": _("The page does not exist."),
    "refused": _("The site refused to show the page."),
    "server_error": _("The site had an error."),
    "redirect_loop": _("The site redirects without end."),
    "too_large": _("It is too large."),
    "not_a_document": _(
        "It is not a web page, a PDF, a Word document, a spreadsheet, text, or a PNG, JPEG, WebP "
        "or HEIC image."
    ),
    "unreadable": _("Its text could not be extracted."),
    "no_text": _("It has no article text."),
    "cookie_wall": _("Only a cookie notice was shown."),
    "login_wall": _("It needs a login."),
    "bot_challenge": _("The site turns away programs."),
    "paywall": _("It is behind a paywall."),
    "section_front": _("It is a list of headlines, not an article."),
    "echoes_query": _("It only echoes the search."),
    "opaque_link": _("This link hides the publisher’s address."),
    "pixels": _("It is an image or a scan. Add its URL as evidence to have it read."),
    "broken_image": _("The image is damaged or incomplete. Save it again from its source."),
    "too_many_pixels": _("The image has more than 52 megapixels. Make it smaller."),
    "too_many_pages": _("It has more than 20 scanned pages. Upload the part that matters."),
    "no_writing": _("No writing was found in the image."),
    "illegible": _(
        "Its writing could not be read well enough to trust. This happens with Nastaliq, "
        "handwriting, other languages, and images that are blurred or on their side."
    ),
    "no_tesseract": _(
        "This desk cannot read text from images yet. An admin must install the packages "
        "tesseract-ocr-eng, tesseract-ocr-spa, tesseract-ocr-ell, tesseract-ocr-ara and "
        "tesseract-ocr-urd."
    ),
}
