// Plays the commands that tests/bindings/commands.rs writes. Its arguments are a rig's text and a space.
using System;
using System.Globalization;
using System.Linq;
using Sightline;

internal static class Play
{
    private static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;
    private static CameraOverride pushed;
    private static double[] n;

    private static void Main(string[] args)
    {
        using (Rig rig = Rig.FromToml(args[0]))
        using (var brain = new Brain(rig, (Space)int.Parse(args[1], Invariant)))
        {
            for (string[] words = Read(); words != null; words = Read())
            {
                Run(brain, words[0], words[1], words[2] == "-" ? null : words[2]);
            }
        }
    }

    // Returns a command's words, and keeps its numbers in `n`.
    private static string[] Read()
    {
        string[] words = Console.ReadLine()?.Split(' ');
        n = words?.Skip(4).Select(word => double.Parse(word, Invariant)).ToArray();
        return words;
    }

    private static void Print(string start, params double[] numbers) =>
        Console.WriteLine(start + " " + string.Join(" ", numbers.Select(it => it.ToString("G17", Invariant))));

    private static void Run(Brain brain, string verb, string name, string carrier)
    {
        switch (verb)
        {
            case "target": brain.SetTarget(name, TargetAt(0), carrier); break;
            case "remove": brain.RemoveTarget(name); break;
            case "state": brain.SetState(name, n[0] != 0); break;
            case "signal": brain.SetSignal(name, n[0]); break;
            case "group": brain.SetGroup(name, Items(15, TargetAt)); break;
            case "zone": brain.SetZone(name, Items(10, BoxAt)); break;
            case "bounds": brain.SetBounds(name, Items(3, Vec3At)); break;
            case "path": brain.SetPath(name, Items(3, Vec3At)); break;
            case "up": brain.SetUp(Vec3At(0)); break;
            case "warp": brain.Warp(name, Vec3At(0)); break;
            case "correct": brain.Correct(name, Vec3At(0)); break;
            case "shift_origin": brain.ShiftOrigin(Vec3At(0)); break;
            case "trauma": brain.AddTrauma(n[0]); break;
            case "recoil": brain.AddRecoil(n[0], n[1]); break;
            case "priority": brain.SetPriority(name, (int)n[0]); break;
            case "enabled": brain.SetEnabled(name, n[0] != 0); break;
            case "push": pushed = brain.Push(name); break;
            case "pop": pushed.Dispose(); break;
            case "safe_area":
                brain.SetSafeArea(new SafeArea { Left = n[0], Right = n[1], Top = n[2], Bottom = n[3] });
                break;
            case "impulse":
                var envelope = (Envelope)(int)n[8];
                brain.AddImpulse(new Impulse(Vec3At(0), n[6]) { Source = Vec3At(3), Range = n[7], Envelope = envelope });
                break;
            case "comfort":
                Comfort comfort = brain.Comfort;
                comfort.Sensitivity = n[0];
                comfort.InvertY = n[1] != 0;
                comfort.FovOffsetDeg = n[2];
                brain.Comfort = comfort;
                break;
            default: Update(brain); break;
        }
    }

    private static void Update(Brain brain)
    {
        brain.Update(new Frame(n[0])
        {
            TimeScale = n[1],
            Aspect = n[2],
            Stick = new Vec2(n[3], n[4]),
            Mouse = new Vec2(n[5], n[6]),
            Zoom = n[7],
            Movement = new Vec2(n[8], n[9]),
            Rise = n[10],
            Roll = n[11],
            HasCursor = n[12] != 0,
            Cursor = new Vec2(n[13], n[14]),
        }, new Physics());
        View view = brain.View;
        Vec3 p = view.Position, l = view.ListenerPosition, v = view.ListenerVelocity, a = view.AimPoint;
        Quat q = view.Rotation;
        Print(brain.Camera, p.X, p.Y, p.Z, q.X, q.Y, q.Z, q.W, view.VfovDeg, view.Cut ? 1 : 0,
            l.X, l.Y, l.Z, v.X, v.Y, v.Z, a.X, a.Y, a.Z, view.FadedCount);
    }

    private static T[] Items<T>(int stride, Func<int, T> read) =>
        Enumerable.Range(0, n.Length / stride).Select(index => read(index * stride)).ToArray();

    private static Vec3 Vec3At(int i) => new Vec3(n[i], n[i + 1], n[i + 2]);

    private static Quat QuatAt(int i) => new Quat(n[i], n[i + 1], n[i + 2], n[i + 3]);

    private static Cuboid BoxAt(int i) => new Cuboid { Center = Vec3At(i), Lengths = Vec3At(i + 3), Rotation = QuatAt(i + 6) };

    private static Target TargetAt(int i) => new Target(Vec3At(i))
    {
        Rotation = QuatAt(i + 3),
        Velocity = Vec3At(i + 7),
        Height = n[i + 10],
        Radius = n[i + 11],
        Grounded = n[i + 12] != 0,
        Weight = n[i + 13],
        Id = (ulong)n[i + 14],
    };

    // Asks tests/bindings/physics.rs.
    private sealed class Physics : World
    {
        public override bool Sweep(Vec3 start, Vec3 finish, double radius, Layer layer, out Hit hit)
        {
            Ask("sweep", start, finish, radius, layer);
            return IsHit(out hit);
        }

        public override bool Overlap(Vec3 center, double radius, Layer layer, out Hit hit)
        {
            Ask("overlap", center, center, radius, layer);
            return IsHit(out hit);
        }

        public override int Fadeables(Vec3 start, Vec3 finish, double radius, ulong[] ids)
        {
            Ask("fadeables", start, finish, radius, Layer.Fadeable);
            Items(1, index => (ulong)n[index]).CopyTo(ids, 0);
            return n.Length;
        }

        private static void Ask(string kind, Vec3 start, Vec3 finish, double radius, Layer layer)
        {
            Print("? " + kind, (int)layer, radius, start.X, start.Y, start.Z, finish.X, finish.Y, finish.Z);
            Read();
        }

        private static bool IsHit(out Hit hit)
        {
            hit = n.Length > 0 ? new Hit { Distance = n[0], Normal = Vec3At(1) } : default(Hit);
            return n.Length > 0;
        }
    }
}
