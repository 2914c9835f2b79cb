using System;
using System.Collections.Concurrent;
using System.Threading;
using UnityEditor;

namespace Lantern
{
    public static class SkillsServer
    {
        private static readonly ConcurrentQueue<Action> MainThreadWork = new ConcurrentQueue<Action>();

        public static void Start()
        {
            EditorApplication.update += Drain;
            new Thread(Listen) { IsBackground = true }.Start();
        }

        private static void Listen()
        {
            SkillsLogger.Log("listening");
            MainThreadWork.Enqueue(() => AssetDatabase.Refresh());
        }

        private static void Drain()
        {
            while (MainThreadWork.TryDequeue(out var work)) work();
        }
    }
}
