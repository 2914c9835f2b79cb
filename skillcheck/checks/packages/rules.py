from skillcheck.model.findings import Rule

FIXTURE_MISSING = Rule(
    "fixture-missing",
    "error",
    "An optional module has no test fixture",
    "Its tools never run against the real package. A module is optional if the configuration says so, if a "
    "tool of it requires a package, or if it has a floor. A fixture belongs to the category of its probe, or "
    "else to the one that its name starts with.",
)
FLOOR_MISSING = Rule(
    "floor-missing",
    "error",
    "An optional module has no floor in any lane",
    "A fixture ignores itself when its package is missing, and without a floor that passes for success.",
)
FLOOR_INVALID = Rule(
    "floor-invalid",
    "error",
    "A floor can never fail, or never pass",
    "Its prefix must name a fixture, its minimum must be positive and no more than the fixture's test "
    "cases, and the fixture's probe must be a tool. Where the number of cases cannot be known, nothing is "
    "said of it.",
)
FLOOR_NOT_MET = Rule(
    "floor-not-met",
    "error",
    "Fewer tests passed than the floor demands",
    "Only `skillcheck floors` reports it, from NUnit 3 results. The usual cause is a fixture that ignored "
    "itself because its package did not install.",
)
STUB_MISMATCH = Rule(
    "stub-mismatch",
    "error",
    "A stub differs from its real twin, or one of the two is missing",
    "Without the package, a call that is right for the real tool is refused for its arguments, or for its "
    "name, and the agent never learns that the package is what it lacks.",
)
NO_MISSING_PACKAGE_ANSWER = Rule(
    "no-missing-package-answer",
    "error",
    "An optional module never says that its package is missing",
    "Its code, or a method that it calls in another class, must hold the error code or one of the phrases in "
    "`optional.answers`, from which the router derives it.",
)
REQUIRES_PACKAGES_FORBIDDEN = Rule(
    "requires-packages-forbidden",
    "error",
    "A module that is detected by reflection requires a package",
    "It has no UPM package, so the router would refuse its tools even where it is installed.",
)
UNDEFINED_SYMBOL = Rule(
    "undefined-symbol",
    "error",
    "An `#if` tests a symbol that nothing defines",
    "The branch is never compiled, and nothing says so. A symbol must come from the assembly that the file "
    "belongs to by its asmdef or asmref, from its csc.rsp, from Unity or from the file itself, and a "
    "`COM_UNITY_MODULES_X` define must name com.unity.modules.x.",
)
UNGUARDED_TYPE = Rule(
    "unguarded-type",
    "error",
    "A listed type is used without its `#if`",
    "In a project that lacks what the symbol stands for, the whole package fails to compile. "
    "`symbols.guarded_types` lists the types.",
)
UNDECLARED_MODULE = Rule(
    "undeclared-module",
    "warning",
    "A package uses a built-in module that it neither requires nor guards",
    "It fails to compile in every project that has turned the module off. Add the module to "
    "`dependencies`, or put the code under a version define of it. There is one finding for each module.",
)
META_MISSING = Rule(
    "meta-missing",
    "error",
    "An asset of a UPM package has no .meta file",
    "An installed package is read-only, so Unity cannot create the file and ignores the asset. Folders that "
    "Unity skips need none. A package with no .meta file at all is taken not to keep them in the repository. "
    "Sync writes one with a fresh GUID, unless the old one seems to have been left behind elsewhere.",
    fix="consent",
)
META_ORPHAN = Rule(
    "meta-orphan",
    "warning",
    "A .meta file of a UPM package has no asset",
    "Unity warns of it in every project that installs the package, and cannot delete it there. Git keeps no "
    "empty folder, so that is the usual cause.",
)
META_GUID = Rule(
    "meta-guid",
    "error",
    "A GUID is missing, repeated, patterned by hand or known to be taken",
    "When two assets in a project share a GUID, Unity drops one, and the package stops compiling. Patterned "
    "GUIDs collide across packages. Fewer than one random GUID in ten million is taken for patterned.",
)
OFF_THREAD_CALL = Rule(
    "off-thread-call",
    "warning",
    "A Unity API is reached from another thread",
    "Most of Unity throws off the main thread. In the files that `threading` names, static calls are "
    "followed from what is handed to `new Thread`, `ThreadPool`, `Task.Run` and `ContinueWith`. A lambda "
    "that is stored or queued, and the right side of `??` or `??=`, are not followed; nor are calls on "
    "instances.",
)
