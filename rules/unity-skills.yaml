# Besty0728/Unity-Skills, in the layouts of releases 2.6.2, 2.9.0 and 3.0.2. An entry with `layouts` must
# be found in those, and applies elsewhere only where it is found.
extends: unity-skills-extension
detect:
  folder: SkillsForUnity/Editor/Skills

# Each holds where all of its patterns match. None rests on a single file, which might be the one that is lost.
layouts:
  released: [&guide "{agent.md,AGENTS.md,README_CN.md}", "SkillsForUnity/{package.json,Editor/Skills/SkillsLogger.cs}"]
  module-docs: [*guide, "SkillsForUnity/unity-skills~/{references/SKILL_FULL.md,skills/INDEX.md,skills/*/reference/*.md}"]
  agent-md: [agent.md, SkillsForUnity/unity-skills~/references/SKILL_FULL.md]
  agents-md: [AGENTS.md, "SkillsForUnity/unity-skills~/skills/*/reference/*.md"]
  file-per-skill: ["SkillsForUnity/unity-skills~/skills/*/reference/*.md"]

expects:
  - layouts: [released]
    files:
      - "{agent.md,AGENTS.md}"
      - SkillsForUnity/package.json
      - SkillsForUnity/Editor/Skills/SkillsLogger.cs
      - &root SkillsForUnity/unity-skills~/SKILL.md
      - "SkillsForUnity/unity-skills~/skills/{INDEX.md,SKILL.md}"
  - layouts: [module-docs]
    files: &registries ["SkillsForUnity/Tests/**/SkillDocumentationConsistencyTests*.cs"]
    registries: [AdvisoryModules, RootDocNonSkillTokens]
  - layouts: [file-per-skill]
    files: *registries
    registries: [PilotModules, PilotEntryByteBudgets]

source:
  files: &code ["SkillsForUnity/Editor/**/*.cs"]
  home: SkillsForUnity/Editor/Skills/*Skills.cs
  required: [Category, Operation]
  recommended: [Tags, Outputs]

modules:
  folder: SkillsForUnity/unity-skills~/skills
  entries: [MODULE.md, SKILL.md]
  index: [INDEX.md, SKILL.md]
  # For releases whose tests have no ModuleCategoryExceptions.
  categories:
    batch: [Workflow, Validation]
    bookmark: [Workflow]
    history: [Workflow]
    importer: [AssetImport, Audio, Texture, Model]
  registries:
    files: *registries
    advisory: AdvisoryModules
    categories: ModuleCategoryExceptions
    non_skills: RootDocNonSkillTokens
    duplicates: KnownCrossModuleDuplicates
    broken_links: KnownBrokenDocLinks
    one_file_per_skill: PilotModules
    budgets: [PilotEntryByteBudgets, ModuleEntryByteBudgetExceptions]
    default_budget: ModuleEntryDefaultByteBudget

docs:
  files: ["SkillsForUnity/unity-skills~/**/*.md", "README*.md", AGENTS.md, agent.md, "docs/*.md"]
  beside_skill_files: false
  root: *root
  clients: ["SkillsForUnity/unity-skills~/scripts/*.py"]
  complete: true

caps:
  - {files: [*root], bytes: 8192, if_present: true}

counts:
  - {files: &readmes [README.md, README_CN.md], layouts: [released], text: "badge/Skills-{{ skills }}-"}
  - files: *readmes
    layouts: [released]
    any_of:
      - "**{{ skills }} REST Skills Toolkit**"
      - "**{{ skills }} REST Skills Comprehensive Toolkit**"
      - "**{{ skills }} REST Skills 全能库**"
  - files: *readmes
    layouts: [released]
    any_of: ["{{ advisory_modules }} advisory design modules", "{{ advisory_modules }} 个 advisory 设计模块"]
  - files: *readmes
    layouts: [released]
    any_of: ["Skills Category Overview ({{ skills }})", "Skills 分类概要 ({{ skills }})"]
  - files: *readmes
    layouts: [released]
    any_of:
      - "({{ source_files }} *Skills.cs files → {{ categories }} SkillCategory categories, {{ skills }} Skills)"
      - "({{ source_files }} 个 *Skills.cs → {{ categories }} 个 SkillCategory 分类，共 {{ skills }} Skills)"
      - "({{ _ }} functional source modules, {{ source_files }} *Skills.cs files, {{ skills }} Skills)"
      - "({{ _ }} 个功能模块，{{ source_files }} 个 *Skills.cs，共 {{ skills }} Skills)"
      - "({{ source_files }} *Skills.cs files, {{ skills }} Skills)"
      - "({{ source_files }} 个 *Skills.cs，共 {{ skills }} Skills)"
  - files: *readmes
    layouts: [released]
    any_of: ["# {{ skills }} Skills source code", "# {{ skills }} Skills 源码"]
  - files: *readmes
    layouts: [module-docs]
    any_of:
      - "{{ modules }} module docs ({{ rest_modules }} REST/module docs + {{ advisory_modules }} advisory docs)"
      - "{{ modules }} module docs ({{ rest_modules }} REST/module docs + {{ advisory_modules }} documentation-only docs)"
      - "{{ modules }} 个模块文档（{{ rest_modules }} 个 REST/模块文档 + {{ advisory_modules }} 个 advisory 文档）"
  - files: *readmes
    layouts: [agents-md]
    any_of:
      - "{{ source_files }} source files across {{ categories }} categories"
      - "{{ source_files }} 个源文件、{{ categories }} 个分类，另有 {{ advisory_modules }} 个 advisory"
  - {files: *readmes, optional: true, text: "{{ file }}Skills.cs # ... ({{ files[file] }} skills)"}

  - files: [AGENTS.md]
    layouts: [agents-md]
    text: "{{ source_files }} *Skills.cs / {{ categories }} SkillCategory / {{ skills }} skills"
  - files: [AGENTS.md]
    layouts: [agents-md]
    text: "{{ modules }} module docs: {{ rest_modules }} REST + {{ advisory_modules }} advisory"
  - {files: [AGENTS.md], layouts: [agents-md], text: "{{ advisory_modules }} advisory modules under"}
  - files: [AGENTS.md]
    optional: true
    any_of:
      - ". {{ source_files }} vs {{ categories }}:"
      - "{{ source_files }} vs {{ categories }}: `"
      - "`*Skills.cs` ×{{ source_files }}"

  - files: [agent.md]
    layouts: [agent-md]
    text: "{{ skills }} 个 REST Skills + {{ advisory_modules }} 个 Advisory 模块"
  - files: [agent.md]
    layouts: [agent-md]
    text: "{{ _ }} 个功能模块 ({{ source_files }} 个 *Skills.cs, {{ skills }} Skills)"
  - files: [agent.md]
    layouts: [agent-md]
    text: "({{ _ }} 个功能模块 / {{ source_files }} 个 *Skills.cs，{{ skills }} Skills)"
  - files: [agent.md]
    layouts: [agent-md]
    text: "{{ modules }} 个模块文档 ({{ rest_modules }} REST + {{ advisory_modules }} advisory)"
  - {files: [agent.md], layouts: [agent-md], text: "*Skills.cs × {{ source_files }}"}
  - {files: [agent.md], layouts: [agent-md], text: "(共 {{ skills }} Skills)"}
  - {files: [agent.md], layouts: [agent-md], text: "**Advisory 模块 ({{ advisory_modules }})**"}

  # These state counts in some releases only.
  - files:
      - *root
      - SkillsForUnity/unity-skills~/references/SKILL_FULL.md
      - SkillsForUnity/unity-skills~/references/protocol-operating-mode.md
    optional: true
    any_of:
      - "Current snapshot: `{{ skills }}` REST skills"
      - "`{{ source_files }}` source files, `{{ categories }}` categories"
      - "`{{ modules }}` module doc directories (`{{ rest_modules }}` REST/module docs + `{{ advisory_modules }}` advisory docs)"
      - "`{{ modules }}` module documentation directories (`{{ rest_modules }}` REST/module docs + `{{ advisory_modules }}` advisory docs)"
      - "(all {{ modules }} modules)"
      - "all {{ skills }} skill names"
      - "The REST surface (`{{ skills }}` skills)"
      - "**Advisory**: `{{ advisory_modules }}` design-only modules"
  - files: [docs/SETUP_GUIDE.md, docs/SETUP_GUIDE_CN.md]
    optional: true
    any_of:
      - "({{ rest_modules }} REST/module + {{ advisory_modules }} advisory)"
      - "（{{ rest_modules }} 功能 + {{ advisory_modules }} 顾问）"
  - files:
      - SkillsForUnity/unity-skills~/skills/*/SKILL.md
      - SkillsForUnity/unity-skills~/skills/*/MODULE.md
    optional: true
    any_of: ["本模块共 {{ module_skills }} 个 skill", "本模块 {{ module_skills }} 个 skill 里"]

  # The version, wherever else it is stated.
  - files: [SkillsForUnity/package.json]
    layouts: [released]
    text: '"version": "{{ version }}"'
  - files: [SkillsForUnity/unity-skills~/scripts/unity_skills.py]
    optional: true
    text: '__version__ = "{{ version }}"'
  - files: [AGENTS.md, agent.md]
    optional: true
    any_of: ["| Version | {{ version }} |", "| 版本 | {{ version }} |"]
  - files: [README.md, README_CN.md]
    optional: true
    any_of: ["Current: v{{ version }}", "当前：v{{ version }}"]
  - files: [CHANGELOG.md]
    optional: true
    history: true
    text: "## [{{ version }}]"

version:
  file: SkillsForUnity/Editor/Skills/SkillsLogger.cs
  text: 'const string Version = "{{ version }}"'

tables:
  - files: [README.md]
    layouts: [released]
    header: [Category, Count]
    aliases: &labels {UI System: UI}
  - files: [README_CN.md]
    layouts: [released]
    header: [分类, 数量]
    aliases: *labels
  - files: [agent.md]
    if_present: true
    header: [模块, 数量]
    aliases: *labels

optional:
  modules: [ProBuilder, XR, Netcode, YooAsset, DOTween, PrimeTween, Behavior, HybridCLR, Addressables,
            QFramework, URP, Decal, Volume, PostProcess]
  # These name a package or a built-in module, and upstream tests them with the rest.
  not_optional: [ShaderGraph, Particle]
  floors: .github/optional-package-floors.json
  fixtures: ["SkillsForUnity/Tests/Editor/OptionalPackages/**/*.cs"]
  probe: ProbeSkill
  # CI cannot obtain these packages.
  no_floor: [DOTween, HybridCLR, QFramework]
  # The error code, and the phrases from which SkillErrorClassifier derives it.
  answers: [MISSING_PACKAGE, MissingPackage, not installed, not imported, requires com., requires the,
            package manager, install via, from the asset store, 未安装]
  packages_property: RequiresPackages
  reflection_only: [QFramework]
  twin_properties: [Category, Operation, Mode]

symbols:
  files: ["SkillsForUnity/**/*.cs"]
  guarded_types:
    NetworkRigidbody2D: COM_UNITY_MODULES_PHYSICS2D

threading:
  files: *code

meta:
  deny:
    a2f7ae0675bf4fb478a0a1df7a3f6c64: com.coplaydev.unity-mcp
    d4e5f6a7b8c9d0e1f2a3b4c5d6e7f8a9: com.posthog.unity
