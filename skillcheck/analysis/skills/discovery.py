"""Why a host will not find a skill file."""

import posixpath
import re

from skillcheck.analysis.core import Analysis
from skillcheck.analysis.files import inside
from skillcheck.analysis.skills.files import SkillFile
from skillcheck.analysis.skills.manifests import Listed, listed_skills
from skillcheck.analysis.skills.places import NAME, Placement, Places, Plugin
from skillcheck.model.data import Data


class Miss(Data, frozen=True):
    why: str
    help: str


class Discovery:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._hosts = analysis.settings.host_table.hosts
        self._places = Places(analysis)

    def listed(self) -> list[Listed]:
        return listed_skills(self._analysis)

    def miss(self, file: SkillFile, name: str) -> Miss | None:
        host = self._hosts[name]
        if not file.path.endswith(NAME) and not host.any_case_name:
            return Miss(f"it is named {posixpath.basename(file.path)}", f"rename it to {NAME}")
        if not host.follows_file_links and self._analysis.files.is_link(file.path):
            return Miss("it is a link to a file", "link the folder instead, or copy the file")
        if file.placement:
            return self._in_folder(file, file.placement) if file.placement.host == name else None
        if file.plugin and name in file.plugin.hosts and host.plugin_depth:
            return self._in_plugin(file, file.plugin, name)
        return None

    def _in_folder(self, file: SkillFile, place: Placement) -> Miss | None:
        folder = place.folder
        home = posixpath.join(folder.path, folder.within).rstrip("/")
        if folder.within and not place.rest.startswith(folder.within + "/"):
            # Hosts keep other things there too, such as plugins and worktrees.
            is_stray = place.rest.count("/") <= 2 and "/skills/" not in place.rest
            return (
                Miss(f"it is not under {home}/", f"move it to {home}/{file.folder_name}/")
                if is_stray
                else None
            )
        rest = place.rest.removeprefix(folder.within + "/") if folder.within else place.rest
        start = file.path.removesuffix(rest)
        parent = self._places.parent_skill(file.path) or ""
        if parent == start + NAME and not folder.in_unity_project:
            if self._hosts[place.host].root_skill_hides_others:
                return Miss(f"{parent} hides every skill below it", f"move {parent} into a folder of its own")
        elif parent and parent.startswith(start):
            return None  # it is one of that skill's docs
        return self._out_of_reach(file, place, home, rest)

    def _out_of_reach(self, file: SkillFile, place: Placement, home: str, rest: str) -> Miss | None:
        folder, host = place.folder, self._hosts[place.host]
        depth = rest.count("/")
        if place.written != folder.path:
            why = f"the folder is spelt {place.written}, which a case-sensitive disk does not match"
            return Miss(why, f"rename it to {folder.path}")
        if folder.since and file.is_before(place.host, host, folder.since):
            return Miss(
                f"it looks in {home}/ only from version {folder.since}", "update it, or move the skill"
            )
        if skipped := re.search(folder.skips, rest):
            name = rest[skipped.start() :].lstrip("/").partition("/")[0]
            return Miss(f"it skips the folder {name}", "rename the folder")
        if 0 < folder.depth < depth:
            why = f"it is {depth} folders below {home}/, and the limit is {folder.depth}"
            return Miss(why, f"move it to {home}/{file.folder_name}/")
        if folder.depth == 1 and not depth and not host.loads_root_skill:
            return Miss(f"it is directly in {home}/", "move it into a folder of its own")
        return None

    def _in_plugin(self, file: SkillFile, plugin: Plugin, name: str) -> Miss | None:
        manifest = self._places.manifest(plugin, name)
        home = inside(plugin.folder, "skills")
        depth = file.path.removeprefix(f"{home}/").count("/")
        is_too_deep = file.path.startswith(f"{home}/") and depth > self._hosts[name].plugin_depth
        if (
            not is_too_deep
            or not self._analysis.files.has_file(manifest)
            or self._places.parent_skill(file.path)
        ):
            return None
        own_and_parent = (file.folder, posixpath.dirname(file.folder))
        if any(each.host == name and each.path in own_and_parent for each in listed_skills(self._analysis)):
            return None
        why = f"it is {depth} folders below {home}/, and the manifest does not list it"
        return Miss(why, f"move it to {home}/{file.folder_name}/, or add it to `skills` in {manifest}")
