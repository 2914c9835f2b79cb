# Applies to every repository: Unity Assistant's tools, and what holds for any Unity package.
skill_files:
  # Each attribute that declares a tool, and the argument that holds its id.
  tool_attributes:
    AgentTool: [1, id]
    McpTool: [0, name]
  builtin_tools: [Unity., Unity_]

# These apply wherever `threading.files` or `symbols.files` is set.
threading:
  deny: [Application, AssetDatabase, AssetImporter, AssemblyReloadEvents, Camera, CompilationPipeline,
         EditorApplication, EditorBuildSettings, EditorPrefs, EditorSceneManager, EditorUserBuildSettings,
         EditorUtility, EditorWindow, GameObject, Object, Physics, PlayerPrefs, PlayerSettings, PrefabUtility,
         QualitySettings, RenderSettings, Resources, SceneManager, SceneView, ScriptableObject, Selection,
         SessionState, Shader, Time, Undo, Debug]
  allow: ["Debug.Log*", "Debug.Assert*", "Debug.Write*", Object.ReferenceEquals, Object.Equals,
          EditorApplication.QueuePlayerLoopUpdate, EditorApplication.delayCall, EditorApplication.update,
          Application.unityVersion, Application.platform]

symbols:
  known: '(?:UNITY|ENABLE|PLATFORM|NET|CSHARP|TEXTCORE|TEXTMESHPRO|UNITYTLS)_\w+|DEBUG|TRACE|DEVELOPMENT_BUILD|NET(?:STANDARD|COREAPP|FRAMEWORK|\d)\w*|INCLUDE_DYNAMIC_GI|RENDER_SOFTWARE_CURSOR|GFXDEVICE_WAITFOREVENT_MESSAGEPUMP'

packages:
  # com.unity.modules.*, each with types that no other module or common library has.
  module_types:
    ai: [NavMesh, NavMeshAgent, NavMeshObstacle, NavMeshPath, NavMeshHit, NavMeshData, NavMeshTriangulation]
    animation: [Animator, AnimationClip, RuntimeAnimatorController, AnimatorOverrideController, AvatarMask,
                AnimatorStateInfo, StateMachineBehaviour, HumanBodyBones]
    assetbundle: [AssetBundle, AssetBundleManifest, AssetBundleCreateRequest]
    audio: [AudioSource, AudioClip, AudioListener, AudioMixer, AudioMixerGroup, AudioReverbZone]
    cloth: [Cloth]
    director: [PlayableDirector]
    imageconversion: [ImageConversion]
    particlesystem: [ParticleSystem, ParticleSystemRenderer, ParticleSystemForceField]
    physics: [Physics, Rigidbody, Collider, BoxCollider, SphereCollider, CapsuleCollider, MeshCollider,
              CharacterController, RaycastHit, HingeJoint, FixedJoint, SpringJoint, ConfigurableJoint,
              ArticulationBody, PhysicMaterial, PhysicsMaterial]
    physics2d: [Physics2D, Rigidbody2D, Collider2D, BoxCollider2D, CircleCollider2D, CapsuleCollider2D,
                PolygonCollider2D, EdgeCollider2D, CompositeCollider2D, RaycastHit2D, Collision2D, Joint2D,
                PhysicsMaterial2D, ContactFilter2D]
    screencapture: [ScreenCapture]
    terrain: [Terrain, TerrainData, TerrainLayer, TreePrototype, DetailPrototype]
    terrainphysics: [TerrainCollider]
    tilemap: [Tilemap, TileBase, TilemapRenderer]
    ui: [Canvas, CanvasGroup, CanvasRenderer, RectTransformUtility]
    unitywebrequest: [UnityWebRequest, DownloadHandlerBuffer, UploadHandlerRaw]
    unitywebrequesttexture: [UnityWebRequestTexture, DownloadHandlerTexture]
    vehicles: [WheelCollider]
    video: [VideoPlayer, VideoClip]
    wind: [WindZone]
  # What a dependency brings with it.
  brings:
    cloth: [physics]
    director: [audio, animation]
    screencapture: [imageconversion]
    terrainphysics: [physics, terrain]
    tilemap: [physics2d]
    uielements: [ui, physics]
    unitywebrequestassetbundle: [assetbundle, unitywebrequest]
    unitywebrequestaudio: [unitywebrequest, audio]
    unitywebrequesttexture: [unitywebrequest, imageconversion]
    unitywebrequestwww: [unitywebrequestassetbundle, unitywebrequestaudio, imageconversion]
    vehicles: [physics]
    video: [audio, ui, unitywebrequest]
    xr: [physics]
    com.unity.addressables: [unitywebrequestassetbundle, imageconversion]
    com.unity.ai.navigation: [ai]
    com.unity.inputsystem: [uielements]
    com.unity.render-pipelines.core: [com.unity.ugui, physics, terrain]
    com.unity.render-pipelines.high-definition: [com.unity.render-pipelines.core, video, animation, imageconversion]
    com.unity.render-pipelines.universal: [com.unity.render-pipelines.core]
    com.unity.shadergraph: [com.unity.render-pipelines.core]
    com.unity.textmeshpro: [com.unity.ugui]
    com.unity.timeline: [director, particlesystem]
    com.unity.ugui: [ui]
