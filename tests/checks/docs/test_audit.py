"""Spellings that trick a naive checker, each beside a fault in the same form that must be found."""

import pytest

from support import CODE, DOCS, LAMP_DOC, MODULES, REGISTRY, names, package, page, registry, skill

SEMI = ", Mode = SkillMode.SemiAuto"
MEMBERS = [
    "const int DefaultLimit = 20; class Item : Located { public float range { get; set; } } class "
    "Located { public string name; }",
    'static string kind = "lamp_flickered";',
    skill(
        "lamp_create",
        'string name = "Lamp", float x = 0, float y = 3, float z = 0',
        "return new { name, position = new { x, y } };",
    ),
    skill(
        "lamp_move",
        "string name = null, int instanceId = 0, float deltaX = 0, float deltaY = 0, float deltaZ = 0",
    ),
    skill(
        "lamp_tint",
        'float r = 1, float g = 1, float b = 1, string folder = "Assets/Lamps", Blend blend = Blend.Add',
    ),
    skill(
        "lamp_find",
        "int limit = DefaultLimit, string kind = null, int end = -1",
        "var lamps = All().Select(l => new { l.name }).ToArray(); if (Bad(kind) is object err) return err;"
        "return end > 0 ? (object)new { count = 1, lamps } : new { count = 0, note = 1 };",
        more=SEMI,
    ),
    skill(
        "lamp_aim",
        "string target, string values = null",
        "var result = new Dictionary<string, object>(); return result;",
    ),
    skill("lamp_settings_get", more=SEMI),
    skill("lamp_settings_set"),
    skill("lamp_delete", operation="Delete"),
    skill(
        "lamp_create_batch",
        "string items",
        "return BatchExecutor.Execute<Item>(items, i => "
        "{ var made = LampCreate(i.name); return made; }, i => i.name);",
    ),
    skill("lamp_move_batch", "string items", 'return Editing.Batch("move", items);'),
    skill("lamp_tint_batch", "string filter"),
]
FIVE = "| Parameter | Type | Required | Default | Description |\n|-|-|-|-|-|\n"
KEY = "| Skill | Use | Key Parameters |\n|-|-|-|\n"
CREATE = f"### lamp_create\n{FIVE}| `name` | string | No | - | |\n"
FIND = "### lamp_find\n`kind`, `end`, `limit`\n\n"
PYTHON = "```python\n{}\n```"

QUIET = {
    "heading with and without backticks": "### lamp_aim\n\n### `lamp_move`",
    "heading that compares": "### `lamp_aim` vs `lamp_move`\n\n" + FIVE + "| `other` | int | No | 1 | |",
    "heading that is no skill": "### Build pipeline (7)\n\n### Dropdown\n\n"
    + FIVE
    + "| `other` | int | No | 1 | |",
    "heading with an id": "## Aiming {#aim}\n\n[see](#aim)",
    "module with tables only": KEY + "| `lamp_aim` | Aims | `target` |",
    "wildcards": "`lamp_*`, `lamp_create*`, `*_batch`, lamp_*_get and `lamp_*_set`",
    "denied wildcard": "Routes use `lamp_*`, not `lamp_old_*`",
    "suffix shorthand": "`lamp_settings_get` / `_set`",
    "dropped prefix": "Call `settings_get`, then `create_batch`.",
    "snake_case value": "The event `lamp_flickered`, in the state `warming_up`.",
    "placeholder": "`xxx_batch`, `module_verb`, `lamp_xxx`, and POST /skill/skill_name",
    "python variable": PYTHON.format('lamp_result = call_skill("lamp_aim", target="a")'),
    "denial with ->": "- `lamp_add` does not exist -> use `lamp_create`",
    "denial in capitals": "- `lamp_a` / `lamp_b` — do NOT exist. Use `lamp_create`.",
    "denial by module": "- `lamp_build` — NOT in this module. That is `lamp_create`.",
    "denial by place": "- `lamp_load` / `lamp_run` — runtime APIs (`Lamp.Load`) belong in game code.",
    "denial by name": "- `lamp_modify` — wrong names.\n- `lamp_install` — NOT a skill.",
    "denial in passing": "The same reason as `lamp_spawn` not existing.",
    "denial in a series": "`lamp_a`, `lamp_b`, and `lamp_c` do not exist",
    "denial of something else": "`lamp_aim` fails if the target does not exist.",
    "real name in a DO NOT list": "**DO NOT**:\n- Do not assume `lamp_aim` works in Edit Mode.",
    "skill of another module": "### fog_on",
    "empty first cell": "| Single Object | Batch Version |\n|-|-|\n| - | `lamp_move_batch` |\n| | `lamp_tint_batch` |",
    "merged in one span": CREATE + "| `x/y/z` | float | No | - | |",
    "merged in several spans": CREATE + "| `x` / `y`, `z` | float | No | - | |",
    "axis shorthand": KEY + "| `lamp_move` | | `deltaX/Y/Z?` |\n| `lamp_tint` | | `r/g/b?` |",
    "bare target": KEY + "| `lamp_move` | | target, `deltaX?`, colour values |",
    "inline defaults": '### lamp_tint\n**Parameters:** `r=1` / `g?` / `b?` / `folder="Assets/Lamps"`, `blend?`. See `other`.',
    "parameters by reference": "### lamp_move\n**Parameters:** `deltaX` (metres) + all params of lamp_create.",
    "values in a key cell": KEY + "| `lamp_find` | | `kind` (`Spot`/`Point`), `limit?` (default 20) |",
    "negative bullet": "### lamp_aim\n**Parameters:**\n- `target`, `values` (string): What.\n- Does not support `targetName`.",
    "alias": "### lamp_aim\n**Parameters:** `target` (`values` is also accepted as an alias)",
    "vector default": CREATE + "| `x`, `y`, `z` | float | No | 0,3,0 | |",
    "vector default with slashes": CREATE + "| `x/y` | float | No | 0/3 | |\n| `z` | int | No | 0.0f | |",
    "constant default": FIND
    + FIVE
    + "| `limit` | int | No | `DefaultLimit` | |\n| `limit` | int | No | 20 | |",
    "effective default": FIND + FIVE + '| `kind` | string | No | "Spot" | |\n| `end` | int | No | end | |',
    "enum default": "### lamp_tint\n`r` `g` `b` `folder`\n\n" + FIVE + "| `blend` | string | No | Add | |",
    "Default as a word": "### lamp_aim\n**Parameters:**\n- `target`, `values` (string): Default blend style.",
    "empty table": "### lamp_delete\n" + FIVE,
    "loose types": "### lamp_aim\n"
    + FIVE
    + "| `target` | any | Yes | - | |\n| `values` | array | No | - | |",
    "required by the method alone": "### lamp_aim\n"
    + FIVE
    + "| `target`, `values` | json string | No | - | |",
    "item properties as bullets": "### lamp_create_batch\n**Item properties** (any subset):\n- Identifier: `name` (required)\n- Light: `range`",
    "batch without items": "### lamp_tint_batch\n**Parameters:** `filter`",
    "batch with a hidden item type": "### lamp_move_batch\n**Item properties**: `anything`",
    "router's letter case, reserved and injected": PYTHON.format(
        'call_skill("LAMP_MOVE", DELTAX=1, verbose=True, entityId="e", timeout=3)'
    ),
    "success that the client adds": "### lamp_create\n**Returns**: `{success, name}`",
    "optional fields and example values": '### lamp_create\n**Returns:** `{name?: "a, b", position: {x: 1.5, ...}, ...}`',
    "two shapes": "### lamp_find\n**Returns** (two shapes):\n- Some (`end`): `{count, lamps: [{name}]}`\n- None: `{count, note}`",
    "shape of a field": "### lamp_create\n**Returns**: `{position}`. `position` is `null`, or `{x, y}`.",
    "result built elsewhere": "### lamp_move\n**Returns**: `{any}`\n### lamp_aim\n**Returns**: `{thing}`",
    "batch envelope": "### lamp_create_batch\n**Returns**: `{totalItems, failCount, results: [{success, name}]}`",
    "result variable reused": PYTHON.format(
        'r = call_skill("lamp_find")\nr = load()\nr["other"]\nfor r in x: r["y"]'
    ),
    "example shown as wrong": PYTHON.format('# Wrong\ncall_skill("lamp_add")\n\ncall_skill("lamp_delete")'),
    "modes": "`lamp_find` / `lamp_settings_get` 标 `SkillMode.SemiAuto`；其余（`lamp_aim`，默认 FullAuto）需 grant。",
    "mode of a neighbour": "Use `lamp_aim` (here) or `lamp_find` (elsewhere, SemiAuto). SemiAuto and FullAuto run `lamp_move`.",
    "negated mode": "`lamp_aim` 写文件，因此**不是** SemiAuto——它走默认 FullAuto。",
    "forbidden list": "- Auto-forbidden in this module: `lamp_delete` (Delete). Note that `lamp_aim` is not.",
    "links in code": "`[a](no.md)`\n\n```\n[b](no.md)\n```\n\n    [c](no.md)\n\n- x\n  ~~~\n  [d](no.md)\n  ~~~\n\n<!-- [e](no.md) -->",
    "links that resolve": "## Día 1: `a_b` & more!\n## Día 1: `a_b` & more!\n[a](#día-1-a_b--more-1) [b](../fog/My%20Notes.md#top) [c](../fog) [d](<../fog/My Notes.md> 'x')",
    "escaped pipe": KEY + "| `lamp_aim` | a \\| b | `target` |",
}

FAULTS = [
    ("ghost-skill", "error", "lamp_add", "## `lamp_add` (beta)"),
    ("ghost-skill", "error", "lamp_add", KEY + "| `lamp_add` | | |"),
    ("ghost-skill", "error", "lamp_add", "- `lamp_new` does not exist → use `lamp_add`"),
    (
        "ghost-skill",
        "error",
        "lamp_add",
        PYTHON.format('if ...:\n    unity.call_skill("lamp_add")\nnot python'),
    ),
    ("ghost-skill", "error", "lamp_add", "```sh\ncurl localhost:8090/skill/lamp_add\n```"),
    ("ghost-skill", "error", "lamp_add", '```json\n{"steps": [{"skill": "lamp_add", "args": {}}]}\n```'),
    ("ghost-skill", "warning", "lamp_add", "Then call `lamp_add`."),
    ("ghost-skill", "warning", "lamp_old_*", "Use `lamp_old_*`."),
    ("denied-skill", "error", "lamp_aim", "- `lamp_add` / `lamp_aim` do not exist"),
    ("denied-skill", "error", "lamp_aim", "`lamp_aim` 不存在"),
    ("ghost-parameter", "error", "deltaW", KEY + "| `lamp_move` | | `deltaX/Y/W?` |"),
    ("ghost-parameter", "error", "speed", "### lamp_delete\n**Parameters:**\n- `speed` (float): How fast."),
    (
        "ghost-parameter",
        "error",
        "speed",
        "### lamp_delete\n#### Parameters\n| Name | Use |\n|-|-|\n| speed | |",
    ),
    ("ghost-parameter", "error", "entityId", "### lamp_delete\n**parameters**: `entityId`"),
    (
        "ghost-parameter",
        "error",
        "speed",
        "### lamp_create_batch\n**Item properties**: `name`, `range`, `speed`",
    ),
    (
        "ghost-parameter",
        "error",
        "speed",
        PYTHON.format('call_skill("lamp_create_batch", items=[{"speed": 1}])'),
    ),
    ("ghost-parameter", "error", "speed", PYTHON.format('call_skill("lamp_delete", **{"speed": 1})')),
    (
        "ghost-parameter",
        "error",
        "speed",
        "```sh\ncurl localhost/skill/lamp_delete \\\n  -d '{\"speed\": 1}'\n```",
    ),
    ("ghost-parameter", "error", "speed", '`{"skill": "lamp_delete", "args": {"speed": {"inner": 1}}}`'),
    ("ghost-parameter", "error", "speed", "Call `lamp_delete(speed=1)`."),
    ("default-drift", "error", "y", CREATE + "| `x`, `y`, `z` | float | No | 0,4,0 | |"),
    ("default-drift", "error", "20", KEY + "| `lamp_find` | | `limit?` (default 50) |"),
    ("default-drift", "error", "Assets/Lamps", KEY + '| `lamp_tint` | | `folder="Assets"` |'),
    ("default-drift", "error", "Blend.Add", KEY + "| `lamp_tint` | | `blend=Multiply` |"),
    ("table-shape", "warning", "4", CREATE + "| `x`, `y`, `z` | float | No | 7 |"),
    ("returns-drift", "warning", "x", "### lamp_create\n**Returns:** `{name, x}`"),
    ("returns-drift", "warning", "path", "### lamp_find\n**Returns**: `{lamps: [{name, path}]}`"),
    ("returns-drift", "warning", "range", "### lamp_create_batch\n**Returns**: `{results: [{name, range}]}`"),
    ("returns-drift", "warning", "total", '### lamp_find\n**Returns**:\n```json\n{"total": 1}\n```'),
    (
        "returns-drift",
        "warning",
        "total",
        PYTHON.format('r = call_skill("lamp_find")\nprint(f"{r[\'total\']}")'),
    ),
    ("mode-drift", "warning", "lamp_aim", "Queries (`lamp_find`, `lamp_aim`) are `SkillMode.SemiAuto`."),
    ("mode-drift", "warning", "lamp_find", "**2 个 FullAuto**（执行类）：`lamp_find` / `lamp_aim`。"),
    ("mode-drift", "warning", "lamp_delete", "本模块**不含 NeverInSemi 高危 skill**。"),
    (
        "mode-drift",
        "warning",
        "lamp_aim",
        "- Auto-forbidden in this module:\n  - `lamp_delete`\n  - `lamp_aim`",
    ),
    ("broken-link", "error", "letter case", "[a](../Fog/SKILL.md)"),
    ("broken-link", "error", "no heading", "[a](../fog/SKILL.md#nothing)"),
    ("broken-link", "error", "gone.png", '<p>\n<img src="gone.png">\n</p>'),
    ("broken-link", "error", "gone.md", "[a][1]\n\n[1]: gone.md"),
    ("broken-link", "error", "one machine", "[a](C:/Users/me/a.md)"),
]


def audited(tree, doc):
    fog = {
        CODE + "FogSkills.cs": f"class F {{ {skill('fog_on', category='Fog')} }}",
        MODULES + "fog/SKILL.md": page(name="fog"),
    }
    return tree.write(package(*MEMBERS, doc=doc) | fog | {MODULES + "fog/My Notes.md": "Notes."})


@pytest.mark.parametrize("spelling", QUIET)
def test_no_false_alarm(tree, spelling):
    assert audited(tree, QUIET[spelling]).messages() == []


@pytest.mark.parametrize(("rule", "severity", "word", "doc"), FAULTS)
def test_fault(tree, rule, severity, word, doc):
    (finding,) = audited(tree, doc).findings()
    assert (finding["rule"], finding["severity"], finding["path"]) == (rule, severity, LAMP_DOC)
    assert word in finding["message"]


def test_a_heading_in_a_guide_is_no_skill(tree):
    assert audited(tree, "").write({MODULES + "style/VERSIONS.md": "### newly_deprecated\n"}).messages() == []


def test_the_nearest_name_is_suggested_at_the_exact_place(tree):
    (finding,) = audited(tree, "### lamp_tint\n\n**参数**：`r/g/b`、`blend`、`foldr`，`folder`").findings()
    assert (finding["line"], finding["column"], finding["help"]) == (7, 25, "did you mean `folder`?")


def test_the_root_document_names_only_skills_and_registered_words(tree):
    audited(tree, "").write(
        {
            DOCS + "SKILL.md": page("`health_check`, `rolled_back`", "all"),
            REGISTRY: registry(names("RootDocNonSkillTokens", "rolled_back")),
        }
    )
    assert [each["subject"] for each in tree.findings()] == ["health_check"]


def test_a_description_lists_parameters_too(lantern):
    lantern.replace(CODE + "LampSkills.cs", "{name, color}", "{name, colour}").replace(
        CODE + "LampSkills.cs", "Delete a lamp.", "Parameters: name, id."
    )
    assert lantern.messages("ghost-parameter") == [
        "lamp_create_batch has no item property `colour`",
        "lamp_delete has no parameter `id`",
    ]


def test_outputs_against_the_result_and_the_docs(lantern):
    lantern.replace(CODE + "LampSkills.cs", '"count", "lamps"', '"total", "lamps"').replace(
        LAMP_DOC, "{success, name, instanceId}", "{instanceId}"
    )
    assert [(each["severity"], each["subject"]) for each in lantern.findings("returns-drift")] == [
        ("info", "lamp_find"),
        ("info", "lamp_create"),
    ]


def test_what_the_attribute_requires(lantern):
    lantern.replace(CODE + "LampSkills.cs", "Tags =", 'RequiredParams = new[] { "COLOR" }, Tags =')
    assert lantern.messages() == [
        "`color` of lamp_create is documented as optional, but RequiredParams names it"
    ]


@pytest.mark.parametrize(
    ("old", "new", "module"), [("Mixed*", "Mixed", "lamp"), ("| FA |", "| FA* |", "uitoolkit")]
)
def test_stars_in_the_index(lantern, old, new, module):
    assert [
        each["subject"] for each in lantern.replace(MODULES + "SKILL.md", old, new).findings("mode-drift")
    ] == [module]


def test_a_project_that_only_adds_skills(tree):
    code = 'class A { [UnitySkill("atlas_pack")] static void Pack(int size) {} [UnitySkill("scene_bake")] static void B() {} }'
    doc = "### atlas_pack\nThen `scene_save`, or `other_thing`.\n### atlas_unpack\n" + PYTHON.format(
        'call_skill("asset_find", x=1)'
    )
    tree.write({"Assets/Editor/Atlas.cs": code, "skills/atlas/SKILL.md": page(doc)})
    assert [(each["rule"], each["subject"]) for each in tree.findings()] == [("ghost-skill", "atlas_unpack")]
