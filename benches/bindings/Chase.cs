// The same as chase.c, through the C# wrapper.
using System;
using System.Diagnostics;
using System.Globalization;
using Sightline;

internal static class Chase
{
    private const int Lap = 1024;
    private static readonly double[] Dts = new double[Lap];
    private static readonly Vec3[] Positions = new Vec3[Lap];

    private static void Main(string[] args)
    {
        for (int index = 0; index < Lap; index++)
        {
            double angle = index * 2 * Math.PI / Lap;
            Dts[index] = 0.016 + 0.002 * Math.Sin(angle * 97);
            Positions[index] = new Vec3(20 * Math.Cos(angle), 0, -20 * Math.Sin(angle));
        }
        int frames = int.Parse(args[1], CultureInfo.InvariantCulture);
        using (Rig rig = Rig.FromToml(args[0]))
        using (var brain = new Brain(rig, Space.Unity))
        {
            // The first round warms up.
            Time(brain, frames);
            double ns = Time(brain, frames);
            Vec3 last = brain.View.Position;
            double distance = Math.Sqrt(last.X * last.X + last.Y * last.Y + last.Z * last.Z);
            Console.WriteLine(FormattableString.Invariant($"{ns} {distance}"));
        }
    }

    private static double Time(Brain brain, int frames)
    {
        var player = new Target(new Vec3());
        var frame = new Frame(0);
        Stopwatch watch = Stopwatch.StartNew();
        for (int number = 0; number < frames; number++)
        {
            player.Position = Positions[number % Lap];
            frame.Dt = Dts[number % Lap];
            brain.SetTarget("player", player);
            brain.Update(frame);
        }
        return watch.Elapsed.TotalMilliseconds * 1e6 / frames;
    }
}
