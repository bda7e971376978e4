"""Who may use each URL. A new URL fails the tests until it has its place here."""

from enum import Enum


class Who(Enum):
    ANYONE = "anyone, signed in or not"
    USERS = "every user"
    SHARERS = "as for READERS, and also those with whom a draft is shared to read"
    READERS = "those in charge, and every user once the check is signed off"
    IN_CHARGE = "the author and editors, and co-workers until sign-off"
    ANSWERABLE = "the author and editors"
    AUTHOR = "the author alone"
    OWNER = "the user concerned, and admins"
    EDITORS = "editors and admins"
    ADMINS = "admins"


_NAMES = {
    Who.ANYONE: {
        "": "set_language",
        "accounts": "login logout first_run choose_password",
        "api": "api-root openapi-json openapi-view",
    },
    Who.USERS: {
        "accounts": "profile password secret",
        "api": """create_check list_checks scale create_assessment on_it list_notices mark_notices
            mark_notice""",
        "audit": "trail",
        "checks": "new list detect example batch cancel_batch",
        "flags": "new",
        "library": "index entry image",
        "notices": "list count open mark mark_all",
        "sharing": "on_it",
    },
    Who.SHARERS: {
        "api": "read_check read_image read_status",
        "checks": "detail live snapshot image scanned_page internals",
    },
    Who.READERS: {
        "api": "review export",
        "audit": "timeline entry",
        "review": "panel export readers",
    },
    Who.IN_CHARGE: {
        "api": """set_claims add_evidence cancel_check retry_check write send comment correct
            correct_page delete_page cite add_appearance remove_appearance read_shares also_on_it
            read_deadline put_deadline add_file correct_text withhold_image""",
        "checks": """cancel retry claims switch search_again later add_query add_url add_file
            add_note note speaker statements correct pieces delete_page image_text
            image_confidential""",
        "notices": "deadline",
        "sharing": "also_on_it",
        "review": "write comment correct editor preview cite appearance",
    },
    Who.ANSWERABLE: {
        "api": "read_assessment delete_check",
        "checks": "delete",
        "flags": "detail again delete",
    },
    Who.AUTHOR: {
        "api": "release_check put_shares",
        "checks": "release",
        "sharing": "share take_back",
    },
    Who.OWNER: {"accounts": "issue_token revoke_token"},
    Who.EDITORS: {
        "api": "queue assign decide send_back sign_off",
        "library": """remove_entry imports download_feed import cancel_import undo_import authors
            author paste_sample confirm_samples withdraw_sample remove_author sites
            withdraw_rating""",
        "review": "queue screen flag assignee",
    },
    Who.ADMINS: {
        "accounts": "welcome desk users user password_link",
        "api": "erase list_copies",
        "checks": "erase erasure",
        "console": """dashboard models task history roll_back data corrections train threshold
            data_set delete_data_set job cancel version compare promote export comparison
            differences providers provider_test storage""",
        "library": "quality popularity",
        "review": "scale",
    },
}
RULES = {
    f"{app}:{name}".lstrip(":"): who
    for who, apps in _NAMES.items()
    for app, names in apps.items()
    for name in names.split()
}
