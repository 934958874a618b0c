// An orbit camera that keeps out of a wall, in C# with no engine. A player walks along the wall
// while the mouse turns the camera toward it. docs/csharp.md says how to build it.
using System;
using Sightline;

internal static class Orbit
{
    private const string RigText = @"
        [cameras.orbit]
        follow = 'player'
        goal = [{ kind = 'pivot', height = 1.5 }]
        body = { kind = 'orbit', distance = 4, damping_s = 0.2 }
        limits = [{ kind = 'collide' }]";

    private static void Main()
    {
        using (Rig rig = Rig.FromToml(RigText))
        using (var brain = new Brain(rig, Space.Gltf))
        {
            var world = new Wall();
            var player = new Target(new Vec3(0, 0, 0)) { Velocity = new Vec3(0, 0, -1.5) };

            for (int number = 0; number < 120; number++)
            {
                var frame = new Frame(1.0 / 60) { Mouse = new Vec2(15, 0) };
                player.Position.Z += player.Velocity.Z * frame.Dt;

                brain.SetTarget("player", player);
                brain.Update(frame, world);
                Vec3 camera = brain.View.Position;
                if (number % 10 == 0)
                {
                    Console.WriteLine($"camera at {camera.X:F2} {camera.Y:F2} {camera.Z:F2}");
                }
            }
        }
    }
}

// Your engine's sphere cast goes here. This world is solid wherever x is less than -2.
internal sealed class Wall : World
{
    public override bool Sweep(Vec3 start, Vec3 finish, double radius, Layer layer, out Hit hit)
    {
        double contactX = -2 + radius;
        double x = finish.X - start.X, y = finish.Y - start.Y, z = finish.Z - start.Z;
        hit.Distance = Math.Sqrt(x * x + y * y + z * z) * Math.Max(start.X - contactX, 0) / -x;
        hit.Normal = new Vec3(1, 0, 0);
        return layer != Layer.Fadeable && finish.X < contactX && x < 0;
    }
}
