// Constructors for the generated structs, and the structs that replace those with pointers.
using System;

namespace Sightline
{
    public partial struct Vec2
    {
        /// <summary>A vector with these components.</summary>
        public Vec2(double x, double y)
        {
            X = x;
            Y = y;
        }

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }

    public partial struct Vec3
    {
        /// <summary>A vector with these components.</summary>
        public Vec3(double x, double y, double z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    public partial struct Quat
    {
        /// <summary>A quaternion with these components.</summary>
        public Quat(double x, double y, double z, double w)
        {
            X = x;
            Y = y;
            Z = z;
            W = w;
        }

        /// <summary>No rotation: facing forward.</summary>
        public static Quat Identity => new Quat(0, 0, 0, 1);

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z}, {W})");
    }

    public unsafe partial struct Mat4
    {
        /// <summary>One element. Both indices run from 0 to 3.</summary>
        public double this[int row, int column]
        {
            get
            {
                if ((uint)(row | column) > 3)
                {
                    throw new ArgumentOutOfRangeException((uint)row > 3 ? nameof(row) : nameof(column));
                }
                fixed (Mat4* matrix = &this)
                {
                    return matrix->elements[4 * column + row];
                }
            }
        }
    }

    public partial struct Target
    {
        /// <summary>A person who stands here, facing forward.</summary>
        public Target(Vec3 position)
        {
            this = Defaults.Target;
            Position = position;
        }
    }

    public partial struct Impulse
    {
        /// <summary>A bump that has full strength everywhere.</summary>
        public Impulse(Vec3 kick, double seconds)
        {
            this = Defaults.Impulse;
            Kick = kick;
            Seconds = seconds;
        }
    }

    public partial struct Frame
    {
        /// <summary>A 16:9 frame of this many real seconds, at normal speed, with no input.</summary>
        public Frame(double dt)
        {
            this = Defaults.Frame;
            Dt = dt;
        }
    }

    /// <summary>Something that a brain did in this frame.</summary>
    public readonly struct BrainEvent
    {
        internal BrainEvent(EventKind kind, string camera)
        {
            Kind = kind;
            Camera = camera;
        }

        /// <summary>What it did.</summary>
        public EventKind Kind { get; }

        /// <summary>The camera that went live, or that is live.</summary>
        public string Camera { get; }
    }

    /// <summary>Why a camera cannot do what its rig asks. It holds its last good pose meanwhile.</summary>
    public readonly struct Diagnostic
    {
        internal Diagnostic(string camera, string message)
        {
            Camera = camera;
            Message = message;
        }

        /// <summary>The camera's name.</summary>
        public string Camera { get; }

        /// <summary>Such as "the target `player` is missing".</summary>
        public string Message { get; }
    }

    /// <summary>The library's defaults, asked for once.</summary>
    internal static unsafe class Defaults
    {
        internal static readonly Target Target = AskTarget();
        internal static readonly Impulse Impulse = AskImpulse();
        internal static readonly Frame Frame = AskFrame();

        private static Target AskTarget()
        {
            var target = new Target { size = (uint)sizeof(Target) };
            Native.Check(Native.sightline_target_init(&target));
            return target;
        }

        private static Impulse AskImpulse()
        {
            var impulse = new Impulse { size = (uint)sizeof(Impulse) };
            Native.Check(Native.sightline_impulse_init(&impulse));
            return impulse;
        }

        private static Frame AskFrame()
        {
            var frame = new Frame { size = (uint)sizeof(Frame) };
            Native.Check(Native.sightline_frame_init(&frame));
            return frame;
        }
    }
}
