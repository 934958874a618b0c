namespace Sightline
{
    /// <summary>One camera's keyframes. It never changes, so brains and threads may share one.</summary>
    public sealed unsafe class Clip : NativeObject
    {
        private Clip(NativeClip* clip) : base(clip)
        {
            var info = new NativeClipInfo { size = (uint)sizeof(NativeClipInfo) };
            Check(Native.sightline_clip_info(clip, &info));
            DurationS = info.DurationS;
            Warnings = Utf8.Decode(info.warnings);
        }

        /// <summary>Its length in seconds.</summary>
        public double DurationS { get; }

        /// <summary>A line for each part of its file that is ignored, or "".</summary>
        public string Warnings { get; }

        internal NativeClip* Raw => (NativeClip*)Address;

        /// <summary>Reads a clip for the rig's stage <c>{ kind = "clip", name = STAGE }</c>.</summary>
        /// <param name="text">The clip file's text.</param>
        /// <param name="stage">The stage's name. Give each clip one of its own.</param>
        /// <param name="camera">One of a scene's cameras, or null if the clip has only one.</param>
        public static Clip FromJson(string text, string stage = "clip", string camera = null)
        {
            NativeClip* clip;
            fixed (byte* json = Utf8.Encode(text), stageName = Utf8.Encode(stage), cameraName = Utf8.Encode(camera))
            {
                Native.Check(Native.sightline_clip_from_json(json, stageName, cameraName, &clip));
            }
            return new Clip(clip);
        }

        internal override Status Free(void* pointer) => Native.sightline_clip_free((NativeClip*)pointer);
    }
}
