"""Look for faults in a page as it stands."""

from pathlib import Path

from playwright.sync_api import expect

from tools.browser_runtime import AXE

SCRIPT = Path(__file__).with_suffix(".js").read_text()


def inspect(page, name, argument=None):
    """Call a function of inspection.js."""
    return page.evaluate(f"argument => {{ {SCRIPT}; return {name}(argument); }}", argument)


def accessibility_faults(page, rules=None):
    """The serious and critical findings of axe-core, in the page and in each of its frames."""
    # axe would fetch the style sheets again, for an experimental rule that does not run.
    options = {"iframes": False, "preload": False, "resultTypes": ["violations"]}
    if rules:
        options["runOnly"] = rules
    faults = []
    for frame in page.frames:
        if not frame.evaluate("'axe' in window"):
            frame.evaluate(AXE.read_text() + ";0")
        violations = frame.evaluate("async o => (await axe.run(document, o)).violations", options)
        faults += [
            f"{rule['id']} ({len(rule['nodes'])} places): {node['target']} {node['failureSummary']}"
            for rule in violations
            for node in rule["nodes"][:3]
            if rule["impact"] in ("serious", "critical")
        ]
    return faults


def move_explorers(page):
    """Every slider of every explorer, moved by the keyboard, must change a drawing or read-out."""
    for iframe in page.locator(".cell_output iframe, iframe.bayeslib-explorer").all():
        iframe.scroll_into_view_if_needed()
        _move(iframe.content_frame)


def _move(explorer):
    sliders = explorer.locator("input[type=range]:enabled:visible")
    expect(sliders.first).to_be_visible()
    for slider in sliders.all():
        before = slider.input_value()
        drawings = set()
        for key in ("Home", "End"):
            slider.press(key)
            slider.evaluate("() => new Promise(requestAnimationFrame)")
            shown = explorer.locator("svg, #readouts")
            drawings.add(shown.evaluate_all("all => all.map(s => s.outerHTML) + ''"))
        assert len(drawings) == 2, slider.evaluate("slider => slider.outerHTML")
        slider.fill(before)
