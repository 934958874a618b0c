using System;

namespace Sightline
{
    /// <summary>Writes a trace for <c>sightline audit</c>, in glTF's space. Dispose it to finish the file.</summary>
    public sealed unsafe class TraceWriter : NativeObject
    {
        /// <summary>Starts a file. It replaces an earlier trace, and refuses to replace any other file.</summary>
        public TraceWriter(string path) : base(Open(path)) { }

        /// <summary>Adds a brain's last view. The pane tells split-screen views apart.</summary>
        public void Write(Brain brain, uint pane = 0)
        {
            Check(Native.sightline_trace_write((NativeTrace*)Address, brain == null ? null : brain.Raw, pane));
            GC.KeepAlive(brain);
        }

        internal override Status Free(void* pointer) => Native.sightline_trace_close((NativeTrace*)pointer);

        private static NativeTrace* Open(string path)
        {
            NativeTrace* trace;
            fixed (byte* text = Utf8.Encode(path))
            {
                Native.Check(Native.sightline_trace_open(text, &trace));
            }
            return trace;
        }
    }
}
