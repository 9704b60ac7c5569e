"""What a reader does to a widget."""

from playwright.sync_api import expect

from tools.lab import screen_position, select_cell

expect.set_options(timeout=30_000)


def widget(page, source):
    cell = select_cell(page, source)
    cell.scroll_into_view_if_needed()
    expect(cell.locator(".knn-scene, .knn-quiz")).to_be_visible()
    return cell


def drag(cell, *path, steps=4):
    """Press on the first point of `path`, in the picture's own coordinates, and move along it."""
    panel, mouse = cell.locator(".knn-panel:has(svg[tabindex])"), cell.page.mouse
    start, *stops = (screen_position(panel, *point) for point in path)
    mouse.move(*start)
    mouse.down()
    for stop in stops:
        mouse.move(*stop, steps=steps)
    mouse.up()


def slide(cell, label, key, times=1):
    handle = cell.locator(f".widget-hslider:has(label:text-is('{label}')) .noUi-handle")
    for _ in range(times):
        serial = cell.locator(".knn-scene").get_attribute("data-serial")
        handle.press(key)
        expect(cell.locator(".knn-scene")).not_to_have_attribute("data-serial", serial)


def choose(cell, label, option):
    cell.locator(f".widget-dropdown:has(label:text-is('{label}')) select").select_option(
        label=option.replace(" ", "\xa0")
    )


def shows(cell, text):
    expect(cell.locator(".knn-scene")).to_contain_text(text)
