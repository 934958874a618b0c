// What the C# wrapper adds to the C API, in Unreal's space.
using System;
using System.IO;
using System.Runtime.CompilerServices;
using Sightline;

internal static class Wrapper
{
    // `main` faces forward from (-500, 100, 200).
    private const string RigText = @"
        default_blend = { seconds = 1, curve = 'linear' }
        limits = [{ kind = 'fade' }]
        [cameras.main]
        follow = 'player'
        lens = { vfov_deg = 90 }
        body = { kind = 'follow', offset = [1, 2, 5] }
        aim = { kind = 'fixed' }
        [cameras.'caméra']
        priority = -1
        follow = 'player'
        body = { kind = 'orbit' }
        limits = [{ kind = 'collide' }]
        [cameras.film]
        priority = -1
        body = { kind = 'fixed' }
        lens_stages = [{ kind = 'clip' }]";

    private const string ClipText = @"{""id"": ""rise"", ""duration_seconds"": 2, ""tracks"": [
        {""channel"": ""y"", ""keyframes"": [{""time"": 0, ""value"": 2}, {""time"": 2, ""value"": 6}]}]}";

    private static void Main()
    {
        Errors();
        Results();
        Overrides();
        Worlds();
        TraceAndAudit();
        NoGarbage();
        // The finalizers free the brains that were not disposed.
        Collect();
    }

    private static void Errors()
    {
        Brain brain = NewBrain();
        Expect(Thrown<SightlineException>(() => Rig.FromToml("[cameras.a]\nfolow = 1")).Message.Contains("line 2"));
        Expect(Thrown<SightlineException>(() => brain.AddTrauma(double.NaN)).Status == Status.BadValue);
        Expect(Thrown<SightlineException>(() => brain.SetState(null, true)).Status == Status.NullPointer);
        Expect(Thrown<SightlineException>(() => new Brain(null, Space.Gltf)).Status == Status.NullPointer);
        Expect(Thrown<SightlineException>(() => brain.Update(new Frame())).Message.Contains("new Frame(dt)"));
        Thrown<ArgumentException>(() => brain.SetState("a\0b", true));
        Thrown<ArgumentException>(() => brain.SetState(new string((char)0xd800, 1), true));
        Thrown<ArgumentOutOfRangeException>(() => brain.SetPath("rail", new Vec3[2], 3));
        string longName = new string('x', 500);
        Expect(Thrown<SightlineException>(() => brain.Push(longName)).Message.Contains(longName));
        brain.Dispose();
        brain.Dispose();
        Thrown<ObjectDisposedException>(() => brain.AddTrauma(1));
    }

    private static void Results()
    {
        Brain brain = NewBrain();
        Vec2 screen;
        Vec3 origin, direction;
        Expect(Near(brain.ViewMatrix[2, 3], -500) && Near(brain.GetProjectionMatrix(Depth.ZeroToOne)[3, 2], -1));
        Expect(brain.TryProject(new Vec3(), out screen) && Near(screen.Y, -0.4));
        Expect(!brain.TryProject(new Vec3(-600, 0, 0), out screen));
        brain.GetRay(new Vec2(), out origin, out direction);
        Expect(Near(direction.X, 1) && Near(origin.Z, 200));
        brain.RemoveTarget("player");
        brain.Update(new Frame(0.1));
        Expect(brain.View.DiagnosticCount == 1 && brain.GetDiagnostic(0).Camera == "main");
        brain.SwapRig(Rig.Builtin("adventure"));
        brain.Update(new Frame(0.1));
        Expect(brain.Camera == "explore");
    }

    private static void Overrides()
    {
        Brain brain = NewBrain();
        using (Clip clip = Clip.FromJson(ClipText))
        using (brain.Push("film"))
        {
            brain.SetClip(clip, clip.DurationS);
            brain.Update(new Frame(0.125));
            Expect(Near(brain.View.Position.Z, 250) && Near(brain.BlendProgress, 0.125));
            Expect(brain.GetEvent(0).Kind == EventKind.Live && brain.GetEvent(0).Camera == "film");
        }
        brain.Update(new Frame(0.1));
        Expect(brain.Camera == "main");

        // A collection does not end an override.
        brain.Push("caméra");
        Collect();
        brain.Update(new Frame(0.1));
        Expect(brain.Camera == "caméra");
    }

    private static void Worlds()
    {
        Brain brain = NewBrain();
        var world = new Hedge();
        world.OnQuery = () => { throw new IOException(); };
        Thrown<IOException>(() => brain.Update(new Frame(0.1), world));
        world.OnQuery = brain.Dispose;
        Expect(Thrown<SightlineException>(() => brain.Update(new Frame(0.1), world)).Status == Status.Busy);
        world.OnQuery = () => brain.Update(new Frame(0.1), world);
        Expect(Thrown<SightlineException>(() => brain.Update(new Frame(0.1), world)).Status == Status.Busy);

        world.OnQuery = GC.Collect;
        brain.SetDebug(true);
        brain.SetPriority("caméra", 1);
        brain.Update(new Frame(0.1), world);
        Expect(brain.View.FadedCount == 1 && brain.GetFaded(0).Id == 42);
        Expect(brain.GetDebugLines(new DebugLine[1]) > 1);
    }

    private static void TraceAndAudit()
    {
        Brain brain = NewBrain();
        using (var trace = new TraceWriter("trace.jsonl"))
        {
            for (int frame = 0; frame < 3; frame++)
            {
                brain.Update(new Frame(0.5));
                trace.Write(brain);
            }
        }
        using (var auditor = new Auditor())
        {
            auditor.SetLimit("pop_m", 1);
            for (int frame = 0; frame <= 120; frame++)
            {
                brain.SetTarget("player", new Target(new Vec3(0, frame < 60 ? 0 : 200, 0)));
                brain.Update(new Frame(1.0 / 60));
                auditor.Push(brain);
            }
            AuditReport report = auditor.Report();
            Finding pop = report.Findings[0];
            Expect(report.Frames == 121 && pop.Kind == "pop" && pop.Limit == 1 && Math.Abs(pop.StartS - 1) < 0.02);
        }
    }

    private static void NoGarbage()
    {
        Brain brain = NewBrain();
        var world = new Hedge();
        var party = new[] { new Target(new Vec3()), new Target(new Vec3()) };
        brain.SetPriority("caméra", 1);
        using (var auditor = new Auditor())
        {
            long before = 0;
            for (int frame = 0; frame < 1100; frame++)
            {
                before = frame == 100 ? GC.GetAllocatedBytesForCurrentThread() : before;
                brain.SetTarget("player", new Target(new Vec3(frame, 0, 0)), "lift");
                brain.SetState("à couvert", frame % 2 == 0);
                brain.SetGroup("party", party, 1);
                brain.AddTrauma(0.1);
                brain.Update(new Frame(1.0 / 60) { Mouse = new Vec2(3, 0) }, world);
                auditor.Push(brain, world);
                Expect(brain.Camera == "caméra" && brain.GetFaded(0).Id == 42 && brain.ViewMatrix[3, 3] == 1);
            }
            Expect(GC.GetAllocatedBytesForCurrentThread() == before && world.Sweeps > 1000);

            // The counter does see an allocation.
            GC.KeepAlive(new byte[100000]);
            Expect(GC.GetAllocatedBytesForCurrentThread() > before);
        }
    }

    private static Brain NewBrain()
    {
        using (Rig rig = Rig.FromToml(RigText))
        {
            var brain = new Brain(rig, Space.Unreal);
            brain.SetTarget("player", new Target(new Vec3()));
            brain.Update(new Frame(0));
            return brain;
        }
    }

    private static void Collect()
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }

    private static bool Near(double found, double wanted) => Math.Abs(found - wanted) < 1e-6;

    private static void Expect(bool isTrue, [CallerLineNumber] int line = 0)
    {
        if (!isTrue)
        {
            throw new InvalidOperationException($"line {line} failed");
        }
    }

    private static T Thrown<T>(Action call, [CallerLineNumber] int line = 0) where T : Exception
    {
        try
        {
            call();
        }
        catch (T exception)
        {
            return exception;
        }
        throw new InvalidOperationException($"line {line} threw nothing");
    }

    private sealed class Hedge : World
    {
        internal Action OnQuery { get; set; }

        internal int Sweeps { get; private set; }

        public override bool Sweep(Vec3 start, Vec3 finish, double radius, Layer layer, out Hit hit)
        {
            Sweeps++;
            hit = default(Hit);
            return false;
        }

        public override int Fadeables(Vec3 start, Vec3 finish, double radius, ulong[] ids)
        {
            OnQuery?.Invoke();
            ids[0] = 42;
            return 1;
        }
    }
}
