import pytest
from hypothesis import given
from hypothesis import strategies as st

from verification.engine.retrieval.addresses import is_permitted, parse_networks
from verification.engine.retrieval.urls import as_url, clean_url, is_social, page_key, site_of


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("  https://Example.com/A?id=3#top\n", "https://example.com/A?id=3"),
        ("www.example.com/news", "https://www.example.com/news"),
        ("HTTP://example.com", "http://example.com"),
        ("<https://example.com/a>", "https://example.com/a"),
        ("\u200fhttps://example.com/خبر\u200e", "https://example.com/خبر"),
        ("παράδειγμα.ελ/νέα", "https://παράδειγμα.ελ/νέα"),
        ("example.com/a?utm_source=x&p=1&fbclid=y", "https://example.com/a?p=1"),
        ("https://www.google.com/url?sa=t&url=https%3A%2F%2Fa.org%2Fb", "https://a.org/b"),
        ("127.0.0.1:8000/a", "http://127.0.0.1:8000/a"),
        ("example.com says that the bridge is shut", None),
        ("editor@example.com", None),
        ("2.5", None),
        ("U.S.", None),
        ("", None),
    ],
)
def test_urls_as_people_paste_them(typed, url):
    assert as_url(typed) == url


@pytest.mark.parametrize(
    ("url", "site"),
    [
        ("https://news.example.co.uk/a", "example.co.uk"),
        ("WWW.Example.com.", "example.com"),
        ("https://m.daily.example/a", "daily.example"),
        ("https://ada.blogspot.com/a", "ada.blogspot.com"),
        ("http://127.0.0.3:8888/a", "127.0.0.3"),
        ("http://[2001:db8::1]/a", "2001:db8::1"),
        ("https://web.archive.org/web/20190101000000id_/http://www.example.com/a", "example.com"),
        ("https://archive.ph/2020.01.02-030405/https://example.com/a", "example.com"),
        ("https://www-example-com.cdn.ampproject.org/c/s/www.example.com/a", "example.com"),
        ("https://www.google.com/amp/s/amp.example.com/a", "example.com"),
        ("https://example.com/https://other.org/", "example.com"),
    ],
)
def test_a_site_is_the_registered_domain(url, site):
    assert site_of(url) == site


def test_social_posts_are_known_by_their_site():
    assert is_social("https://web.archive.org/web/2020/https://m.facebook.com/story")
    assert not is_social("https://example.com/facebook.com")


def test_spellings_of_one_page_share_a_key():
    assert page_key("http://www.a.org/%D8%AE/?utm_medium=x") == page_key("https://a.org/خ")
    assert page_key("https://a.org/?p=1") != page_key("https://a.org/?p=2")


@given(st.sampled_from(["", "http://", "//"]), st.text("a.:/[]@%?#&=\\خ1 "))
def test_no_text_breaks_the_url_functions(start, rest):
    url = as_url(start + rest) or start + rest
    assert page_key(clean_url(url)) == page_key(url)
    assert site_of(url) == site_of(url).lower()


@pytest.mark.parametrize(
    "address",
    "127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 224.0.0.1 "  # noqa: SIM905
    "192.0.0.100 255.255.255.255 :: ::1 fe80::1%eth0 fd00::1 fec0::1 ff02::1 ::ffff:10.0.0.1 "
    "::10.0.0.1 64:ff9b::a00:1 2002:a00:1::".split(),
)
def test_private_addresses_are_not_permitted(address):
    assert not is_permitted(address)


def test_public_and_allowed_addresses_are_permitted():
    allowed = parse_networks([" 10.1.0.0/16"])
    for address in ("8.8.8.8", "2606:4700::1", "64:ff9b::808:808", "10.1.2.3", "::ffff:10.1.2.3"):
        assert is_permitted(address, allowed)
    assert not is_permitted("10.2.0.1", allowed)
