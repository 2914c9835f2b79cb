# Any code that declares [UnitySkill] methods: the attribute, the router and the way its docs are written.
detect:
  attribute: UnitySkill

noun: skill

source:
  attribute: UnitySkill
  framework: router
  name: [0, name, Name]
  description: [1, description, Description]
  category: Category
  category_enum: SkillCategory
  uncategorized: Uncategorized

router:
  reserved: [verbose, offset, limit, pageOffset, pageLimit, _confirm]
  client_arguments: [wait_for_job, job_timeout, timeout, _retries, _retry_delay]
  injected:
    entityId:
      needs: instanceId
      with_any: [path, targetPath, cameraPath, vcamPath, sequencerPath, name, target, targetName,
                 cameraName, vcamName, sequencerName, objectName, gameObjectName]
  # The docs explain these once for a whole module.
  locators: [name, instanceId, path, entityId]
  required_by: [RequiredParams, RequiresInput]

results:
  property: Outputs
  # Returned calls and variables that report a failure, and so hide no result.
  failures: '(?:^e|E)rr(?:or)?(?![a-z])|(?:^|\.)(?:No[A-Z]\w*|NotInstalled|Missing\w*|Fail\w*|Invalid\w*|\w+Refreshing)$|^Validate\.'
  # The router and the Python client add these.
  envelope: [success, error, errorCode, retryStrategy, suggestedFixes, status, result, skill, message,
             warnings, entityId]
  batch_call: BatchExecutor.Execute
  batch_fields: [success, error, errorCode, retryStrategy, suggestedFixes, totalItems, successCount, failCount]
  batch_items: results
  item_type: 'BatchExecutor\s*\.\s*Execute\s*<\s*([\w.]+)\s*>'

modes:
  property: Mode
  default: FullAuto
  unattended: SemiAuto
  labels: {SemiAuto: SA, FullAuto: FA}
  mixed_label: Mixed
  forbidden_when: {Operation: Delete, MayEnterPlayMode: "true", MayTriggerReload: "true", RiskLevel: high}

docs:
  beside_skill_files: true
  # The package's own skills start with these, and a project that extends it cannot see them.
  foreign_prefixes: [addressables, animator, asset, audio, batch, behavior, bookmark, build, camera,
                     cinemachine, cleaner, component, console, create, debug, decal, delete, dotween, editor,
                     event, find, gameobject, get, graphics, hierarchy, history, hybridclr, job, light,
                     material, model, navmesh, netcode, optimize, package, particle, physics, postprocess,
                     prefab, primetween, probuilder, profiler, project, qframework, scene, script,
                     scriptableobject, set, shader, shadergraph, smart, sprite, terrain, test, texture,
                     timeline, ui, uitk, unity, urp, validate, volume, workflow, xr, yooasset]
  placeholders: '(?:^|_)(?:xxx|yyy|foo)(?:_|$)|^(?:my|your|some|other)_|^(?:skill_name|module_verb|module_action)$'
  wording:
    call: call_skill
    route: /skill/
    modes: [SemiAuto, FullAuto]
    forbidden: '(?:is|are) \**auto-forbidden'
    forbidden_list: '(?i)auto-forbidden in this module|\*\*auto-forbidden\*\*(?= *[(:])|含 ?NeverInSemi|本模块含[^*：]{0,30}高危 ?skill|有 ?\d+ ?个 ?NeverInSemi'
    none_forbidden: '不含\** ?NeverInSemi|\(no NeverInSemi\)'
