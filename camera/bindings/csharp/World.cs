using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Sightline
{
    /// <summary>Your physics, with moving objects where they are drawn in this frame.</summary>
    /// <remarks>An exception from a query counts as no hit, and is thrown again when the update ends.</remarks>
    public abstract class World
    {
        /// <summary>
        /// Casts a sphere, or a ray if the radius is 0, and gives the first surface that it hits. A sphere
        /// that starts in contact and moves away must not hit.
        /// </summary>
        public abstract bool Sweep(Vec3 start, Vec3 finish, double radius, Layer layer, out Hit hit);

        /// <summary>
        /// Gives a sphere's deepest overlap. By default there is none, so a wall that moves on to the camera
        /// does not push it out.
        /// </summary>
        public virtual bool Overlap(Vec3 center, double radius, Layer layer, out Hit hit)
        {
            hit = default(Hit);
            return false;
        }

        /// <summary>
        /// Writes your ids for the fadeable objects that a swept sphere touches, and returns how many it
        /// wrote. By default there are none, so nothing fades.
        /// </summary>
        public virtual int Fadeables(Vec3 start, Vec3 finish, double radius, ulong[] ids) => 0;
    }

    /// <summary>Gives a <see cref="World"/> to the library as callbacks, for one call.</summary>
    internal sealed unsafe class Callbacks
    {
        // Static methods with this attribute are the only callbacks that Unity's IL2CPP can compile. The
        // fields keep the delegates from being collected.
        private static readonly SweepFn SweepDelegate = Sweep;
        private static readonly OverlapFn OverlapDelegate = Overlap;
        private static readonly FadeablesFn FadeablesDelegate = Fadeables;
        private static readonly NativeWorld Table = new NativeWorld
        {
            size = (uint)sizeof(NativeWorld),
            sweep = (void*)Marshal.GetFunctionPointerForDelegate(SweepDelegate),
            overlap = (void*)Marshal.GetFunctionPointerForDelegate(OverlapDelegate),
            fadeables = (void*)Marshal.GetFunctionPointerForDelegate(FadeablesDelegate),
        };

        private World world;
        private ExceptionDispatchInfo thrown;
        private ulong[] ids = Array.Empty<ulong>();

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte SweepFn(IntPtr user, Vec3 start, Vec3 finish, double radius, Layer layer, Hit* hit);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte OverlapFn(IntPtr user, Vec3 center, double radius, Layer layer, Hit* hit);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate uint FadeablesFn(IntPtr user, Vec3 start, Vec3 finish, double radius, ulong* ids, uint room);

        /// <summary>Fills in <paramref name="table"/> and returns it, or returns null for no world.</summary>
        internal NativeWorld* Begin(World queries, NativeWorld* table)
        {
            if (queries == null)
            {
                return null;
            }
            if (world != null)
            {
                throw new SightlineException(Status.Busy, "An object cannot be used from inside its own world query.");
            }
            *table = Table;
            table->user = (void*)GCHandle.ToIntPtr(GCHandle.Alloc(this));
            world = queries;
            return table;
        }

        /// <summary>Takes what <see cref="Begin"/> returned, and throws what a query threw.</summary>
        internal void End(NativeWorld* table)
        {
            if (table != null)
            {
                GCHandle.FromIntPtr((IntPtr)table->user).Free();
                ExceptionDispatchInfo first = thrown;
                world = null;
                thrown = null;
                first?.Throw();
            }
        }

        private static Callbacks Of(IntPtr user) => (Callbacks)GCHandle.FromIntPtr(user).Target;

        [MonoPInvokeCallback(typeof(SweepFn))]
        private static byte Sweep(IntPtr user, Vec3 start, Vec3 finish, double radius, Layer layer, Hit* hit)
        {
            Callbacks self = Of(user);
            try
            {
                return (byte)(self.world.Sweep(start, finish, radius, layer, out *hit) ? 1 : 0);
            }
            catch (Exception exception)
            {
                return self.Keep(exception);
            }
        }

        [MonoPInvokeCallback(typeof(OverlapFn))]
        private static byte Overlap(IntPtr user, Vec3 center, double radius, Layer layer, Hit* hit)
        {
            Callbacks self = Of(user);
            try
            {
                return (byte)(self.world.Overlap(center, radius, layer, out *hit) ? 1 : 0);
            }
            catch (Exception exception)
            {
                return self.Keep(exception);
            }
        }

        [MonoPInvokeCallback(typeof(FadeablesFn))]
        private static uint Fadeables(IntPtr user, Vec3 start, Vec3 finish, double radius, ulong* ids, uint room)
        {
            Callbacks self = Of(user);
            try
            {
                if (self.ids.Length != room)
                {
                    self.ids = new ulong[room];
                }
                int count = self.world.Fadeables(start, finish, radius, self.ids);
                count = Math.Max(0, Math.Min(count, self.ids.Length));
                for (int index = 0; index < count; index++)
                {
                    ids[index] = self.ids[index];
                }
                return (uint)count;
            }
            catch (Exception exception)
            {
                return self.Keep(exception);
            }
        }

        /// <summary>Keeps the first exception, which must not unwind through the library. Returns no hit.</summary>
        private byte Keep(Exception exception)
        {
            thrown = thrown ?? ExceptionDispatchInfo.Capture(exception);
            return 0;
        }
    }

    /// <summary>Ahead-of-time compilers know this attribute by its name, in any namespace.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type delegateType) => DelegateType = delegateType;

        public Type DelegateType { get; }
    }
}
