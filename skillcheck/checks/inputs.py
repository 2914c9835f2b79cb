"""What a check can ask for, and how the engine gets it.

A check that takes a Page or a SkillFile runs once for each. One that takes Changes or a Release runs only
when the command line gives one.
"""

from collections.abc import Callable
from enum import IntEnum
from typing import Any

from skillcheck.analysis import Analysis
from skillcheck.analysis.files import Files
from skillcheck.analysis.ownership import Foreign, foreign
from skillcheck.analysis.skills.catalogues import Catalogues
from skillcheck.analysis.skills.discovery import Discovery
from skillcheck.analysis.skills.files import SkillFiles
from skillcheck.analysis.skills.folders import SkillFolders
from skillcheck.analysis.unity import UnityProjects
from skillcheck.catalog.assistant import AssistantTools
from skillcheck.catalog.blocks import Blocks
from skillcheck.catalog.building import catalog
from skillcheck.catalog.counts import Counts, counts
from skillcheck.catalog.fixtures import Fixtures, fixtures
from skillcheck.catalog.floors import Floors, floors
from skillcheck.catalog.gaps import gaps
from skillcheck.catalog.lookup import Tools
from skillcheck.catalog.model import Catalog, Gap
from skillcheck.catalog.modules import Modules, modules
from skillcheck.catalog.registries import Registries, registries
from skillcheck.catalog.sources import Outlines, Sources, ToolSources
from skillcheck.catalog.version import Version, version
from skillcheck.claims.anchors import Anchors
from skillcheck.claims.documents import Audited, audited
from skillcheck.claims.evidence import Evidence, evidence
from skillcheck.claims.ghosts import Ghosts
from skillcheck.claims.lexicon import Lexicon, lexicon
from skillcheck.claims.pages import Pages
from skillcheck.config.hosts import HostTable
from skillcheck.config.schema import Config
from skillcheck.model.data import Data


class Stage(IntEnum):
    """What must have been read first. All the work of one stage can run at once."""

    FILES = 0
    CODE = 1
    CLAIMS = 2


class Input(Data, frozen=True):
    get: Callable[[Analysis], object]
    stage: Stage


INPUTS: dict[Any, Input] = {
    Config: Input(lambda analysis: analysis.config, Stage.FILES),
    HostTable: Input(lambda analysis: analysis.settings.host_table, Stage.FILES),
    Files: Input(lambda analysis: analysis.files, Stage.FILES),
    Foreign: Input(foreign, Stage.FILES),
    Audited: Input(audited, Stage.FILES),
    Anchors: Input(Anchors, Stage.FILES),
    Version: Input(version, Stage.FILES),
    Floors: Input(floors, Stage.FILES),
    SkillFiles: Input(SkillFiles, Stage.FILES),
    SkillFolders: Input(SkillFolders, Stage.FILES),
    Discovery: Input(Discovery, Stage.FILES),
    UnityProjects: Input(UnityProjects, Stage.FILES),
    AssistantTools: Input(AssistantTools, Stage.FILES),
    Catalogues: Input(Catalogues, Stage.CODE),
    Sources: Input(Sources, Stage.FILES),
    Outlines: Input(Outlines, Stage.CODE),
    Tools: Input(Tools, Stage.CODE),
    ToolSources: Input(ToolSources, Stage.CODE),
    Registries: Input(registries, Stage.FILES),
    Fixtures: Input(fixtures, Stage.FILES),
    Catalog: Input(catalog, Stage.CODE),
    list[Gap]: Input(gaps, Stage.CODE),
    Modules: Input(modules, Stage.CODE),
    Counts: Input(counts, Stage.CODE),
    Blocks: Input(Blocks, Stage.CODE),
    Lexicon: Input(lexicon, Stage.CODE),
    Pages: Input(Pages, Stage.CLAIMS),
    Evidence: Input(evidence, Stage.CLAIMS),
    Ghosts: Input(Ghosts, Stage.CLAIMS),
}
