using System;

namespace Sightline
{
    /// <summary>A call that the library refused. The message names the cause.</summary>
    public sealed class SightlineException : Exception
    {
        internal SightlineException(Status status, string message) : base(message) => Status = status;

        /// <summary>The kind of error.</summary>
        public Status Status { get; }
    }

    /// <summary>Owns one of the library's objects. One thread at a time may use it.</summary>
    /// <remarks>It is not a <c>SafeHandle</c>, which would add two atomic operations to every call.</remarks>
    public abstract unsafe class NativeObject : IDisposable
    {
        private void* address;

        private protected NativeObject(void* address) => this.address = address;

        /// <summary>Frees an object that was never disposed.</summary>
        ~NativeObject()
        {
            // It is null if a constructor threw, perhaps because the library is missing.
            if (address != null)
            {
                Free(address);
            }
        }

        internal void* Address => address != null ? address : ThrowDisposed();

        /// <summary>Frees the object. A second call does nothing.</summary>
        public void Dispose()
        {
            Status status = Free(address);
            // Only a call from the object's own world query leaves it alive.
            if (status != Status.Busy)
            {
                address = null;
                GC.SuppressFinalize(this);
            }
            Native.Check(status);
        }

        internal abstract Status Free(void* pointer);

        /// <summary>Throws if a call failed, and keeps the finalizer from running during the call.</summary>
        private protected void Check(Status status)
        {
            Native.Check(status);
            GC.KeepAlive(this);
        }

        private void* ThrowDisposed() => throw new ObjectDisposedException(GetType().Name);
    }

    internal static unsafe partial class Native
    {
        internal static void Check(Status status)
        {
            if (status != Status.Ok)
            {
                throw LastError(status);
            }
        }

        private static SightlineException LastError(Status status)
        {
            string message = status == Status.BadSize
                ? "A struct lacks its defaults. Start from new Frame(dt), new Target(position), " +
                    "new Impulse(kick, seconds) or brain.Comfort."
                : Utf8.Decode(sightline_last_error());
            return new SightlineException(status, message);
        }
    }
}
