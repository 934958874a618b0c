// What the game publishes. A value lasts until it is set again, and an event for one update.
using System;

namespace Sightline
{
    public sealed unsafe partial class Brain
    {
        /// <summary>Publishes a target. Do so on every frame, with its interpolated pose.</summary>
        public void SetTarget(string name, Target target)
        {
            fixed (byte* text = strings.Borrow(name))
            {
                Check(Native.sightline_brain_set_target(Raw, text, &target));
            }
        }

        /// <summary>Publishes a target that stands on another one, such as a lift, or on none for null.</summary>
        public void SetTarget(string name, Target target, string carrier)
        {
            fixed (byte* text = carriers.Borrow(carrier))
            {
                target.carrier = text;
                SetTarget(name, target);
            }
        }

        /// <summary>Removes a target. Cameras that need it hold their last pose.</summary>
        public void RemoveTarget(string name)
        {
            fixed (byte* text = strings.Borrow(name))
            {
                Check(Native.sightline_brain_remove_target(Raw, text));
            }
        }

        /// <summary>Turns a state on or off. States choose cameras, through their <c>when</c>.</summary>
        public void SetState(string name, bool on)
        {
            fixed (byte* text = strings.Borrow(name))
            {
                Check(Native.sightline_brain_set_state(Raw, text, on));
            }
        }

        /// <summary>Sets a number that the rig reads. It is not converted, so give a length in metres.</summary>
        public void SetSignal(string name, double value)
        {
            fixed (byte* text = strings.Borrow(name))
            {
                Check(Native.sightline_brain_set_signal(Raw, text, value));
            }
        }

        /// <summary>Publishes a group's members for this frame. A count takes only the first items.</summary>
        public void SetGroup(string name, Target[] members, int count = -1)
        {
            fixed (byte* text = strings.Borrow(name))
            fixed (Target* first = members)
            {
                Check(Native.sightline_brain_set_group(Raw, text, first, CountOf(members, count)));
            }
        }

        /// <summary>Sets a zone's shape. A count takes only the first items.</summary>
        public void SetZone(string name, Cuboid[] boxes, int count = -1)
        {
            fixed (byte* text = strings.Borrow(name))
            fixed (Cuboid* first = boxes)
            {
                Check(Native.sightline_brain_set_zone(Raw, text, first, CountOf(boxes, count)));
            }
        }

        /// <summary>Sets some bounds, by their corners in the world. A count takes only the first items.</summary>
        public void SetBounds(string name, Vec3[] corners, int count = -1)
        {
            fixed (byte* text = strings.Borrow(name))
            fixed (Vec3* first = corners)
            {
                Check(Native.sightline_brain_set_bounds(Raw, text, first, CountOf(corners, count)));
            }
        }

        /// <summary>Sets the points of a path's spline. A count takes only the first items.</summary>
        public void SetPath(string name, Vec3[] points, int count = -1)
        {
            fixed (byte* text = strings.Borrow(name))
            fixed (Vec3* first = points)
            {
                Check(Native.sightline_brain_set_path(Raw, text, first, CountOf(points, count)));
            }
        }

        /// <summary>Sets which way is up, for a game with planets or walls to walk on.</summary>
        public void SetUp(Vec3 up) => Check(Native.sightline_brain_set_up(Raw, up));

        /// <summary>Sets the edges that your HUD covers. Framing keeps subjects out of them.</summary>
        public void SetSafeArea(SafeArea area) => Check(Native.sightline_brain_set_safe_area(Raw, area));

        /// <summary>Publishes a clip as it is at this time. Do so on every frame that it plays.</summary>
        public void SetClip(Clip clip, double timeS)
        {
            Check(Native.sightline_brain_set_clip(Raw, clip == null ? null : clip.Raw, timeS));
            GC.KeepAlive(clip);
        }

        /// <summary>Reports that a target was teleported. Its cameras move with it, and keep their lag.</summary>
        public void Warp(string target, Vec3 by)
        {
            fixed (byte* text = strings.Borrow(target))
            {
                Check(Native.sightline_brain_warp(Raw, text, by));
            }
        }

        /// <summary>Reports that a network correction moved a target. Its cameras smooth the jump out.</summary>
        public void Correct(string target, Vec3 by)
        {
            fixed (byte* text = strings.Borrow(target))
            {
                Check(Native.sightline_brain_correct(Raw, text, by));
            }
        }

        /// <summary>Reports that the whole world was moved. Publish everything again at its new position.</summary>
        public void ShiftOrigin(Vec3 by) => Check(Native.sightline_brain_shift_origin(Raw, by));

        /// <summary>Adds shake: about 0.2 for a hit, and 0.5 for an explosion.</summary>
        public void AddTrauma(double trauma) => Check(Native.sightline_brain_add_trauma(Raw, trauma));

        /// <summary>Pushes the camera in one direction, briefly.</summary>
        public void AddImpulse(Impulse impulse) => Check(Native.sightline_brain_add_impulse(Raw, &impulse));

        /// <summary>Kicks the view, but not the player's aim, by these peak angles.</summary>
        public void AddRecoil(double rightDeg, double upDeg) =>
            Check(Native.sightline_brain_add_recoil(Raw, rightDeg, upDeg));

        private static uint CountOf(Array items, int count)
        {
            int length = items?.Length ?? 0;
            if (count < -1 || count > length)
            {
                throw new ArgumentOutOfRangeException(nameof(count), count, "It must be within the array's length.");
            }
            return (uint)(count < 0 ? length : count);
        }
    }
}
