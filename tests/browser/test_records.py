from playwright.sync_api import expect

GAMES = (
    "(;GM[4]SZ[15];B[aa])(;GM[4]SZ[15];B[hh];W[hh])"
    "(;GM[4]SZ[15]RU[Standard]PB[Éva]PW[<b>Bo]RE[W+R];B[hh]C[hm](;W[ig];B[gg])(;W[hg]))"
)
FILE = """(text) => {
  const transfer = new DataTransfer();
  transfer.items.add(new File([text], "games.sgf"));
  return transfer;
}"""


def test_dropping_a_file_picking_a_game_and_saving_it_with_its_branches(
    open_page, check_accessibility
):
    page = open_page("/analysis/", allow="400")
    expect(page.locator("#save-record")).to_be_hidden()
    drag = {"dataTransfer": page.evaluate_handle(FILE, GAMES)}
    page.dispatch_event("h1", "dragenter", drag)
    expect(page.locator("#drop-hint")).to_be_visible()
    page.dispatch_event("h1", "drop", drag)
    expect(page.locator("#drop-hint")).to_be_hidden()

    games, found = page.locator("#paste-game"), page.locator("#paste-found")
    games.select_option(label="Game 2 cannot be read")
    expect(found).to_contain_text("Game 2: Move 2: Square h8 is taken.")
    games.select_option("3")
    expect(found).to_contain_text("Read 3 moves and 1 variation.")
    check_accessibility(page)
    page.get_by_role("button", name="Open it").click()
    expect(page.locator("#branches li")).to_have_count(2)

    page.reload()
    expect(page.locator("#branches li")).to_have_count(2)
    for words in ("Éva – <b>Bo", "White won by resignation", "comments"):
        expect(page.locator("#record")).to_contain_text(words)
    page.get_by_label("Download these moves").click()
    check_accessibility(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="SGF, with the branches").click()
    saved = download.value.path().read_text("utf-8").replace("\n", "")
    assert "PB[Éva]PW[<b>Bo]RE[W+R]RU[Standard]SZ[15];B[hh](;W[ig];B[gg])(;W[hg]))" in saved
