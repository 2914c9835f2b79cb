# Besty0728/Unity-Skills, in the layouts of releases 2.6.2, 2.9.0 and 3.0.2. Each part applies where
# the file or registry that it names is present.
extends: unity-skills-extension
detect:
  folder: SkillsForUnity/Editor/Skills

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
    files: ["SkillsForUnity/Tests/**/SkillDocumentationConsistencyTests*.cs"]
    advisory: AdvisoryModules
    categories: ModuleCategoryExceptions
    non_skills: RootDocNonSkillTokens
    duplicates: KnownCrossModuleDuplicates
    broken_links: KnownBrokenDocLinks
    one_file_per_skill: PilotModules
    budgets: [PilotEntryByteBudgets, ModuleEntryByteBudgetExceptions]
    default_budget: ModuleEntryDefaultByteBudget

docs:
  files: ["SkillsForUnity/unity-skills~/**/*.md"]
  beside_skill_files: false
  links: [README.md, README_CN.md, AGENTS.md, agent.md, "docs/*.md"]
  root: &root SkillsForUnity/unity-skills~/SKILL.md
  clients: ["SkillsForUnity/unity-skills~/scripts/*.py"]
  complete: true

caps:
  - {files: [*root], bytes: 8192, if_present: true}

counts:
  - files: [README.md]
    if_present: true
    any_of:
      - "badge/Skills-{{ skills }}-"
      - "**{{ skills }} REST Skills Toolkit**"
      - "**{{ skills }} REST Skills Comprehensive Toolkit**"
      - "{{ source_files }} source files across {{ categories }} categories"
      - "{{ advisory_modules }} advisory design modules"
      - "Skills Category Overview ({{ skills }})"
      - "{{ modules }} module docs ({{ rest_modules }} REST/module docs + {{ advisory_modules }} advisory docs)"
      - "{{ modules }} module docs ({{ rest_modules }} REST/module docs + {{ advisory_modules }} documentation-only docs)"
      - "({{ source_files }} *Skills.cs files → {{ categories }} SkillCategory categories, {{ skills }} Skills)"
      - "({{ _ }} functional source modules, {{ source_files }} *Skills.cs files, {{ skills }} Skills)"
      - "# {{ skills }} Skills source code"
      - &per-file "{{ file }}Skills.cs # ... ({{ files[file] }} skills)"
  - files: [README_CN.md]
    if_present: true
    any_of:
      - "badge/Skills-{{ skills }}-"
      - "**{{ skills }} REST Skills 全能库**"
      - "{{ source_files }} 个源文件、{{ categories }} 个分类，另有 {{ advisory_modules }} 个 advisory"
      - "{{ advisory_modules }} 个 advisory 设计模块"
      - "Skills 分类概要 ({{ skills }})"
      - "{{ modules }} 个模块文档（{{ rest_modules }} 个 REST/模块文档 + {{ advisory_modules }} 个 advisory 文档）"
      - "({{ source_files }} 个 *Skills.cs → {{ categories }} 个 SkillCategory 分类，共 {{ skills }} Skills)"
      - "({{ _ }} 个功能模块，{{ source_files }} 个 *Skills.cs，共 {{ skills }} Skills)"
      - "# {{ skills }} Skills 源码"
      - *per-file
  - files: [AGENTS.md]
    if_present: true
    any_of:
      - "{{ source_files }} *Skills.cs / {{ categories }} SkillCategory / {{ skills }} skills"
      - ". {{ source_files }} vs {{ categories }}:"
      - "{{ source_files }} vs {{ categories }}: `"
      - "`*Skills.cs` ×{{ source_files }}"
      - "{{ modules }} module docs: {{ rest_modules }} REST + {{ advisory_modules }} advisory"
      - "{{ advisory_modules }} advisory modules under"
  - files: [agent.md]
    if_present: true
    any_of:
      - "{{ skills }} 个 REST Skills + {{ advisory_modules }} 个 Advisory 模块"
      - "{{ _ }} 个功能模块 ({{ source_files }} 个 *Skills.cs, {{ skills }} Skills)"
      - "*Skills.cs × {{ source_files }}"
      - "(共 {{ skills }} Skills)"
      - "({{ _ }} 个功能模块 / {{ source_files }} 个 *Skills.cs，{{ skills }} Skills)"
      - "{{ modules }} 个模块文档 ({{ rest_modules }} REST + {{ advisory_modules }} advisory)"
      - "**Advisory 模块 ({{ advisory_modules }})**"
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

  # The version of package.json, wherever else it is stated.
  - files: [SkillsForUnity/Editor/Skills/SkillsLogger.cs]
    optional: true
    text: 'const string Version = "{{ version }}"'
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
  manifest: SkillsForUnity/package.json

tables:
  - files: [README.md]
    if_present: true
    header: [Category, Count]
    aliases: &labels {UI System: UI}
  - files: [README_CN.md]
    if_present: true
    header: [分类, 数量]
    aliases: *labels
  - files: [agent.md]
    if_present: true
    header: [模块, 数量]
    aliases: *labels

optional:
  modules: [ProBuilder, XR, Netcode, YooAsset, DOTween, PrimeTween, Behavior, HybridCLR, Addressables,
            QFramework, URP, Decal, Volume, PostProcess]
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
  known: '(?:UNITY|ENABLE|PLATFORM|NET|CSHARP)_\w+|DEBUG|TRACE|DEVELOPMENT_BUILD|NETSTANDARD\w*'
  guarded_types:
    NetworkRigidbody2D: COM_UNITY_MODULES_PHYSICS2D

threading:
  files: *code
  deny: [Application, AssetDatabase, AssetImporter, AssemblyReloadEvents, Camera, CompilationPipeline,
         EditorApplication, EditorBuildSettings, EditorPrefs, EditorSceneManager, EditorUserBuildSettings,
         EditorUtility, EditorWindow, GameObject, Object, Physics, PlayerPrefs, PlayerSettings, PrefabUtility,
         QualitySettings, RenderSettings, Resources, SceneManager, SceneView, ScriptableObject, Selection,
         SessionState, Shader, Time, Undo, Debug]
  allow: ["Debug.Log*", "Debug.Assert*", "Debug.Write*", Object.ReferenceEquals, Object.Equals,
          EditorApplication.QueuePlayerLoopUpdate, EditorApplication.delayCall, EditorApplication.update,
          Application.unityVersion, Application.platform]

meta:
  deny:
    a2f7ae0675bf4fb478a0a1df7a3f6c64: com.coplaydev.unity-mcp
    d4e5f6a7b8c9d0e1f2a3b4c5d6e7f8a9: com.posthog.unity
