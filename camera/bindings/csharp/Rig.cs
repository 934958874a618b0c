namespace Sightline
{
    /// <summary>Cameras and the blends between them. It never changes, so brains and threads may share one.</summary>
    public sealed unsafe class Rig : NativeObject
    {
        private Rig(NativeRig* rig) : base(rig) { }

        internal NativeRig* Raw => (NativeRig*)Address;

        /// <summary>Reads the text of a rig file. An exception's message gives the line and the cause.</summary>
        public static Rig FromToml(string text)
        {
            NativeRig* rig;
            fixed (byte* bytes = Utf8.Encode(text))
            {
                Native.Check(Native.sightline_rig_from_toml(bytes, &rig));
            }
            return new Rig(rig);
        }

        /// <summary>The rig of one of Sightline's games, such as "adventure".</summary>
        public static Rig Builtin(string name)
        {
            NativeRig* rig;
            fixed (byte* bytes = Utf8.Encode(name))
            {
                Native.Check(Native.sightline_rig_builtin(bytes, &rig));
            }
            return new Rig(rig);
        }

        internal override Status Free(void* pointer) => Native.sightline_rig_free((NativeRig*)pointer);
    }
}
