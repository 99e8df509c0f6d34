"""The host's other pages, and a reverse proxy."""

import asyncio
import re
import threading
from contextlib import suppress
from urllib.parse import urlsplit

import pandas as pd
import pytest

SHEET = "category,adjective,player,answer\n" + "".join(
    f"Trees,Tallest,{player},{answer}\n"
    for player, answer in {"Ann": "stool", "Bo": "tuffet", "Cy": "oak", "Di": "quercus"}.items()
)


def test_a_sheet_is_settled_and_downloaded(own_server, visit, audit, saved):
    page = visit(own_server().links["host_url"] + "&home", phone=False)
    audit(page, "Settle a sheet")
    page.locator("input[type=file]").set_input_files(saved(SHEET))
    audit(page, "a tuffet is a low seat")
    page.press_button("Same")
    page.get_by_text("Nothing is left").wait_for()
    page.reload()
    page.press_button("quercus")
    audit(page, "Move “quercus” to")
    page.get_by_role("dialog").get_by_role("button", name="oak").click()
    page.get_by_text("the host ruled 'quercus'").wait_for()
    with page.expect_download() as download:
        page.press_button("Download CSV")
    assert list(pd.read_csv(download.value.path()).total) == [2, 2, 2, 2]


def test_a_class_is_screened_on_the_hosts_phone_and_reads_from_afar(server, write, visit, audit):
    host, *pupils = server.table([f"Pupil number {n}" for n in range(60)], screening=True)
    link = f"{server.links['host_url']}&room={host.greeting['room']}"
    screen, remote = visit(link, phone=False), visit(f"{link}&remote=1")
    write(host, {pupil: f"{n % 14 if n < 50 else n} apples//" for n, pupil in enumerate(pupils)})
    remote.press_button("59 apples")
    audit(remote, "Tap any answer"), audit(screen, "The host is checking")
    assert "apples" not in screen.content()
    remote.press_button("Show the answers")
    audit(screen, "more on your phones")
    heights = screen.locator(".answer").evaluate_all(
        "(all) => all.map((b) => parseFloat(getComputedStyle(b).fontSize))"
    )
    assert min(heights) >= 720 / 25
    screen.press_button("Players")
    screen.press_button("Pupil number 7")
    audit(screen, "Have a bot take over")
    screen.press_button("Remove from the room")
    host.until(lambda: host.state["players"][-1]["removed"])


@pytest.fixture
def proxy(server):
    """A reverse proxy that shows the server under /party/, and passes the Host header on."""

    async def pipe(reader, writer, rewrite=bytes):
        with suppress(ConnectionError):
            while data := await reader.read(2**16):
                writer.write(rewrite(data))
        writer.close()

    def strip(data):
        outside = re.match(rb"(GET|POST) (?!/party/)", data)
        return b"GET /nowhere HTTP/1.0\r\n\r\n" if outside else data.replace(b" /party/", b" /", 1)

    async def relay(reader, writer):
        back, forth = await asyncio.open_connection("127.0.0.1", urlsplit(server.url).port)
        await asyncio.gather(pipe(reader, forth, strip), pipe(back, writer))

    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    listener = asyncio.run_coroutine_threadsafe(asyncio.start_server(relay, "127.0.0.1", 0), loop)
    yield f"http://127.0.0.1:{listener.result().sockets[0].getsockname()[1]}/party/"
    loop.call_soon_threadsafe(listener.result().close)


def test_it_works_behind_a_proxy_under_a_path(server, proxy, visit):
    screen = visit(f"{proxy}host#key={server.key}&home", phone=False)
    screen.press_button("Open a new room")
    link = screen.locator(".qr").get_attribute("alt").removeprefix("A QR code for ")
    assert link.startswith(f"{proxy}?room=")
    assert screen.locator(".invitation b").first.inner_text() == proxy.removeprefix("http://")
    phone = visit(link, name="Ann")
    screen.get_by_text("1 player").wait_for()
    assert phone.evaluate("document.fonts.ready.then(() => document.fonts.check('1em Nunito'))")
