using System;
using System.Collections.Generic;

namespace Sightline
{
    /// <summary>Runs a rig's cameras for one view. A steady frame makes no garbage.</summary>
    public sealed unsafe partial class Brain : NativeObject
    {
        private readonly Utf8 strings = new Utf8();
        private readonly Utf8 carriers = new Utf8();
        private readonly Callbacks callbacks = new Callbacks();
        private readonly HashSet<CameraOverride> overrides = new HashSet<CameraOverride>();
        private View view = new View { size = (uint)sizeof(View) };

        /// <summary>A brain that runs this rig, and that takes and gives numbers in this space.</summary>
        public Brain(Rig rig, Space space) : base(Create(rig, space)) { }

        /// <summary>The last update's view, which the next one overwrites.</summary>
        public ref readonly View View => ref view;

        /// <summary>The live camera's name. During a blend, that is the incoming one.</summary>
        public string Camera
        {
            get
            {
                byte* name;
                Check(Native.sightline_brain_camera(Raw, &name));
                return Intern(name);
            }
        }

        /// <summary>The progress of the blend to the live camera, from 0 to 1. With no blend it is 1.</summary>
        public double BlendProgress
        {
            get
            {
                double progress;
                Check(Native.sightline_brain_blend_progress(Raw, &progress));
                return progress;
            }
        }

        /// <summary>The player's settings. Get them, change them, and set them.</summary>
        public Comfort Comfort
        {
            get
            {
                var comfort = new Comfort { size = (uint)sizeof(Comfort) };
                Check(Native.sightline_brain_comfort(Raw, &comfort));
                return comfort;
            }
            set => Check(Native.sightline_brain_set_comfort(Raw, &value));
        }

        /// <summary>The matrix from your world to view space, as Unity's <c>worldToCameraMatrix</c>.</summary>
        public Mat4 ViewMatrix
        {
            get
            {
                Mat4 matrix;
                Check(Native.sightline_brain_view_matrix(Raw, &matrix));
                return matrix;
            }
        }

        internal NativeBrain* Raw => (NativeBrain*)Address;

        /// <summary>Computes <see cref="View"/>. Call it once for each frame that is drawn, after the cues.</summary>
        public void Update(Frame frame, World world = null)
        {
            NativeBrain* brain = Raw;
            NativeWorld table;
            NativeWorld* queries = callbacks.Begin(world, &table);
            Status status;
            fixed (View* result = &view)
            {
                status = Native.sightline_brain_update(brain, &frame, queries, result);
            }
            callbacks.End(queries);
            Check(status);
        }

        /// <summary>Changes to another rig in play. Cameras keep their state, and any jump is eased out.</summary>
        public void SwapRig(Rig rig)
        {
            Check(Native.sightline_brain_swap_rig(Raw, rig == null ? null : rig.Raw));
            GC.KeepAlive(rig);
        }

        /// <summary>The matrix from view space to clip space, which has y up.</summary>
        public Mat4 GetProjectionMatrix(Depth depth)
        {
            Mat4 matrix;
            Check(Native.sightline_brain_projection_matrix(Raw, depth, &matrix));
            return matrix;
        }

        /// <summary>Where a world point appears, from -1 to 1 with y up, unless it is behind the camera.</summary>
        public bool TryProject(Vec3 point, out Vec2 screen)
        {
            Vec2 projected;
            bool isInFront;
            Check(Native.sightline_brain_project(Raw, point, &projected, &isInFront));
            screen = projected;
            return isInFront;
        }

        /// <summary>The picking ray through a screen position, from -1 to 1 with y up.</summary>
        public void GetRay(Vec2 screen, out Vec3 origin, out Vec3 direction)
        {
            Vec3 start, along;
            Check(Native.sightline_brain_ray(Raw, screen, &start, &along));
            origin = start;
            direction = along;
        }

        /// <summary>One of the view's <c>EventCount</c> events.</summary>
        public BrainEvent GetEvent(int index)
        {
            var found = new NativeEvent { size = (uint)sizeof(NativeEvent) };
            Check(Native.sightline_brain_event(Raw, (uint)index, &found));
            return new BrainEvent(found.Kind, Intern(found.camera));
        }

        /// <summary>One of the view's <c>FadedCount</c> objects. Draw every other object opaque.</summary>
        public Faded GetFaded(int index)
        {
            var faded = new Faded { size = (uint)sizeof(Faded) };
            Check(Native.sightline_brain_faded(Raw, (uint)index, &faded));
            return faded;
        }

        /// <summary>One of the view's <c>DiagnosticCount</c> faults.</summary>
        public Diagnostic GetDiagnostic(int index)
        {
            var found = new NativeDiagnostic { size = (uint)sizeof(NativeDiagnostic) };
            Check(Native.sightline_brain_diagnostic(Raw, (uint)index, &found));
            return new Diagnostic(Intern(found.camera), Intern(found.message));
        }

        /// <summary>Writes as many debug lines as fit, and returns how many there are, which may be more.</summary>
        public int GetDebugLines(DebugLine[] lines)
        {
            uint count;
            fixed (DebugLine* first = lines)
            {
                Check(Native.sightline_brain_debug_lines(Raw, first, CountOf(lines, -1), &count));
            }
            return (int)count;
        }

        /// <summary>Makes a camera live whatever the priorities are, until the result is disposed.</summary>
        public CameraOverride Push(string camera)
        {
            NativeOverride* pushed;
            fixed (byte* text = strings.Borrow(camera))
            {
                Check(Native.sightline_brain_push(Raw, text, &pushed));
            }
            return new CameraOverride(pushed, overrides);
        }

        /// <summary>Changes a camera's priority, until the rig is swapped.</summary>
        public void SetPriority(string camera, int priority)
        {
            fixed (byte* text = strings.Borrow(camera))
            {
                Check(Native.sightline_brain_set_priority(Raw, text, priority));
            }
        }

        /// <summary>Turns a camera on or off, until the rig is swapped.</summary>
        public void SetEnabled(string camera, bool enabled)
        {
            fixed (byte* text = strings.Borrow(camera))
            {
                Check(Native.sightline_brain_set_enabled(Raw, text, enabled));
            }
        }

        /// <summary>Moves a camera as close to a pose as its stages allow, as when a game is loaded.</summary>
        public void ForcePose(string camera, Vec3 position, Quat rotation)
        {
            fixed (byte* text = strings.Borrow(camera))
            {
                Check(Native.sightline_brain_force_pose(Raw, text, position, rotation));
            }
        }

        /// <summary>Turns debug lines on or off, from the next update.</summary>
        public void SetDebug(bool on) => Check(Native.sightline_brain_set_debug(Raw, on));

        internal override Status Free(void* pointer) => Native.sightline_brain_free((NativeBrain*)pointer);

        private string Intern(byte* text)
        {
            string decoded = strings.Intern(text);
            GC.KeepAlive(this);
            return decoded;
        }

        private static NativeBrain* Create(Rig rig, Space space)
        {
            NativeBrain* brain;
            Native.Check(Native.sightline_brain_new(rig == null ? null : rig.Raw, space, &brain));
            GC.KeepAlive(rig);
            return brain;
        }
    }

    /// <summary>Keeps a camera live until it is disposed.</summary>
    public sealed unsafe class CameraOverride : NativeObject
    {
        // The brain holds on to its overrides. Otherwise a collection could end one in the middle of a shot.
        private readonly HashSet<CameraOverride> active;

        internal CameraOverride(NativeOverride* pushed, HashSet<CameraOverride> active) : base(pushed)
        {
            this.active = active;
            active.Add(this);
        }

        internal override Status Free(void* pointer)
        {
            active.Remove(this);
            return Native.sightline_override_free((NativeOverride*)pointer);
        }
    }
}
