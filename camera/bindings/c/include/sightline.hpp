// Sightline's camera for C++17: objects that free themselves, over sightline.h, which documents
// each call. docs/c.md is the guide, and examples/orbit.cpp a whole program.
//
// A call that fails throws `sightline::Error`. With exceptions off, as in Unreal, it prints the
// message and returns an empty object or zeroes. To handle errors in your own way, define
// SIGHTLINE_ON_ERROR(status, message) alike in every file that includes this.

#ifndef SIGHTLINE_HPP
#define SIGHTLINE_HPP

#include "sightline.h"

#include <cstdio>
#include <exception>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define SIGHTLINE_EXCEPTIONS 1
#else
#define SIGHTLINE_EXCEPTIONS 0
#endif

#ifndef SIGHTLINE_ON_ERROR
#if SIGHTLINE_EXCEPTIONS
#define SIGHTLINE_ON_ERROR(status, message) throw ::sightline::Error(status, message)
#else
#define SIGHTLINE_ON_ERROR(status, message) std::fprintf(stderr, "Sightline: %s\n", message)
#endif
#endif

namespace sightline {

using AuditReport = SightlineAuditReport;
using ClipInfo = SightlineClipInfo;
using Comfort = SightlineComfort;
using Cuboid = SightlineCuboid;
using DebugLine = SightlineDebugLine;
using Diagnostic = SightlineDiagnostic;
using Event = SightlineEvent;
using Faded = SightlineFaded;
using Finding = SightlineFinding;
using Frame = SightlineFrame;
using Hit = SightlineHit;
using Impulse = SightlineImpulse;
using Layer = SightlineLayer;
using Mat4 = SightlineMat4;
using Quat = SightlineQuat;
using SafeArea = SightlineSafeArea;
using Target = SightlineTarget;
using Vec2 = SightlineVec2;
using Vec3 = SightlineVec3;
using View = SightlineView;

struct Ray {
    Vec3 origin;
    Vec3 direction;
};

class Error : public std::runtime_error {
public:
    Error(SightlineStatus code, const char *message) : runtime_error(message), status(code) {}
    SightlineStatus status;
};

// A C string or a `std::string`, for the length of one call.
struct Text {
    Text(const char *text) : c_str(text) {}
    Text(const std::string &text) : c_str(text.c_str()) {}
    const char *c_str;
};

// Your physics. sightline.h says what each query must answer.
class World {
public:
    virtual ~World() = default;
    virtual std::optional<Hit> sweep(Vec3 from, Vec3 to, double radius, Layer layer) const = 0;
    virtual std::optional<Hit> overlap(Vec3 /*center*/, double /*radius*/, Layer /*layer*/) const {
        return std::nullopt;
    }
    virtual uint32_t fadeables(Vec3 /*from*/, Vec3 /*to*/, double /*radius*/, uint64_t * /*ids*/,
                               uint32_t /*capacity*/) const {
        return 0;
    }
};

namespace detail {

inline void handle(SightlineStatus status) {
    if (status != SIGHTLINE_OK) {
        SIGHTLINE_ON_ERROR(status, sightline_last_error());
    }
}

// Calls a function whose last parameter is a result, and returns that.
template <class T, class Function, class... Arguments>
T get(Function function, Arguments... arguments) {
    T result{};
    handle(function(arguments..., &result));
    return result;
}

// The same, for a struct that has a `size`.
template <class T, class Function, class... Arguments>
T get_struct(Function function, Arguments... arguments) {
    T result{};
    result.size = sizeof result;
    handle(function(arguments..., &result));
    return result;
}

// Owns one of the library's objects. It can be moved, and not copied.
template <class T, SightlineStatus (*Free)(T *)>
class Owner {
public:
    // The object, for calls to sightline.h.
    T *get() const { return object_.get(); }
    explicit operator bool() const { return get() != nullptr; }

protected:
    template <class Function, class... Arguments>
    void create(Function function, Arguments... arguments) {
        object_.reset(detail::get<T *>(function, arguments...));
    }
    template <class Function, class... Arguments>
    void call(Function function, Arguments... arguments) {
        handle(function(get(), arguments...));
    }
    void free_and_report() { handle(Free(object_.release())); }

private:
    struct Deleter {
        void operator()(T *object) const { Free(object); }
    };
    std::unique_ptr<T, Deleter> object_;
};

// A `World` as callbacks. An exception must not unwind through the library, so it is kept, and
// thrown again when the library has returned.
class Callbacks {
public:
    explicit Callbacks(const World *world) : world_(world) {}

    template <class Call>
    void run(Call call) {
        const SightlineWorld table = {sizeof table, this, sweep, overlap, fadeables};
        const SightlineStatus status = call(world_ ? &table : nullptr);
#if SIGHTLINE_EXCEPTIONS
        if (thrown_) {
            std::rethrow_exception(thrown_);
        }
#endif
        handle(status);
    }

private:
    template <class Query>
    static auto ask(void *user, Query query) noexcept {
        Callbacks &self = *static_cast<Callbacks *>(user);
#if SIGHTLINE_EXCEPTIONS
        try {
            if (!self.thrown_) {
                return query(*self.world_);
            }
        } catch (...) {
            self.thrown_ = std::current_exception();
        }
        return decltype(query(*self.world_)){};
#else
        return query(*self.world_);
#endif
    }
    static bool answer(const std::optional<Hit> &found, Hit *hit) {
        *hit = found.value_or(Hit{});
        return found.has_value();
    }
    static bool sweep(void *user, Vec3 from, Vec3 to, double radius, Layer layer, Hit *hit) {
        const auto query = [&](const World &world) { return world.sweep(from, to, radius, layer); };
        return answer(ask(user, query), hit);
    }
    static bool overlap(void *user, Vec3 center, double radius, Layer layer, Hit *hit) {
        const auto query = [&](const World &world) { return world.overlap(center, radius, layer); };
        return answer(ask(user, query), hit);
    }
    static uint32_t fadeables(void *user, Vec3 from, Vec3 to, double radius, uint64_t *ids,
                              uint32_t capacity) {
        return ask(user, [&](const World &world) {
            return world.fadeables(from, to, radius, ids, capacity);
        });
    }

    const World *world_;
#if SIGHTLINE_EXCEPTIONS
    std::exception_ptr thrown_;
#endif
};

} // namespace detail

class Rig : public detail::Owner<SightlineRig, sightline_rig_free> {
public:
    static Rig from_toml(Text text) {
        Rig rig;
        rig.create(sightline_rig_from_toml, text.c_str);
        return rig;
    }
    static Rig builtin(Text name) {
        Rig rig;
        rig.create(sightline_rig_builtin, name.c_str);
        return rig;
    }
};

class Clip : public detail::Owner<SightlineClip, sightline_clip_free> {
public:
    static Clip from_json(Text text, Text stage = "clip", Text camera = nullptr) {
        Clip clip;
        clip.create(sightline_clip_from_json, text.c_str, stage.c_str, camera.c_str);
        return clip;
    }
    ClipInfo info() const { return detail::get_struct<ClipInfo>(sightline_clip_info, get()); }
};

// Keeps a camera live until it is destroyed, or assigned `{}`.
class Override : public detail::Owner<SightlineOverride, sightline_override_free> {
    friend class Brain;
};

class Brain : public detail::Owner<SightlineBrain, sightline_brain_free> {
public:
    Brain() = default;
    Brain(const Rig &rig, SightlineSpace space) { create(sightline_brain_new, rig.get(), space); }
    void swap_rig(const Rig &rig) { call(sightline_brain_swap_rig, rig.get()); }

    // Cues.
    void set_target(Text name, const Target &target) {
        call(sightline_brain_set_target, name.c_str, &target);
    }
    void remove_target(Text name) { call(sightline_brain_remove_target, name.c_str); }
    void set_state(Text name, bool on) { call(sightline_brain_set_state, name.c_str, on); }
    void set_signal(Text name, double value) {
        call(sightline_brain_set_signal, name.c_str, value);
    }
    void set_group(Text name, const Target *members, size_t count) {
        call(sightline_brain_set_group, name.c_str, members, static_cast<uint32_t>(count));
    }
    void set_zone(Text name, const Cuboid *boxes, size_t count) {
        call(sightline_brain_set_zone, name.c_str, boxes, static_cast<uint32_t>(count));
    }
    void set_bounds(Text name, const Vec3 *corners, size_t count) {
        call(sightline_brain_set_bounds, name.c_str, corners, static_cast<uint32_t>(count));
    }
    void set_path(Text name, const Vec3 *points, size_t count) {
        call(sightline_brain_set_path, name.c_str, points, static_cast<uint32_t>(count));
    }
    void set_up(Vec3 up) { call(sightline_brain_set_up, up); }
    void set_safe_area(SafeArea area) { call(sightline_brain_set_safe_area, area); }
    void set_clip(const Clip &clip, double time_s) {
        call(sightline_brain_set_clip, clip.get(), time_s);
    }
    void warp(Text target, Vec3 by) { call(sightline_brain_warp, target.c_str, by); }
    void correct(Text target, Vec3 by) { call(sightline_brain_correct, target.c_str, by); }
    void shift_origin(Vec3 by) { call(sightline_brain_shift_origin, by); }
    void add_trauma(double trauma) { call(sightline_brain_add_trauma, trauma); }
    void add_impulse(const Impulse &impulse) { call(sightline_brain_add_impulse, &impulse); }
    void add_recoil(double right_deg, double up_deg) {
        call(sightline_brain_add_recoil, right_deg, up_deg);
    }

    // Returns the view, which the next update overwrites. One that is refused leaves it as it was.
    const View &update(const Frame &frame, const World *world = nullptr) {
        view_.size = sizeof view_;
        detail::Callbacks(world).run([&](const SightlineWorld *table) {
            return sightline_brain_update(get(), &frame, table, &view_);
        });
        return view_;
    }

    // The last update's results.
    const View &view() const { return view_; }
    Mat4 view_matrix() const { return detail::get<Mat4>(sightline_brain_view_matrix, get()); }
    Mat4 projection_matrix(SightlineDepth depth) const {
        return detail::get<Mat4>(sightline_brain_projection_matrix, get(), depth);
    }
    std::optional<Vec2> project(Vec3 point) const {
        Vec2 screen{};
        const bool is_in_front = detail::get<bool>(sightline_brain_project, get(), point, &screen);
        return is_in_front ? std::optional(screen) : std::nullopt;
    }
    Ray ray(Vec2 screen) const {
        Ray result{};
        detail::handle(sightline_brain_ray(get(), screen, &result.origin, &result.direction));
        return result;
    }
    const char *camera() const {
        const char *name = detail::get<const char *>(sightline_brain_camera, get());
        return name ? name : "";
    }
    double blend_progress() const {
        return detail::get<double>(sightline_brain_blend_progress, get());
    }
    Event event(uint32_t index) const {
        return detail::get_struct<Event>(sightline_brain_event, get(), index);
    }
    Faded faded(uint32_t index) const {
        return detail::get_struct<Faded>(sightline_brain_faded, get(), index);
    }
    Diagnostic diagnostic(uint32_t index) const {
        return detail::get_struct<Diagnostic>(sightline_brain_diagnostic, get(), index);
    }
    void set_debug(bool on) { call(sightline_brain_set_debug, on); }
    // Replaces the contents of `lines`.
    void debug_lines(std::vector<DebugLine> &lines) const {
        const auto fill = [&] {
            const auto room = static_cast<uint32_t>(lines.size());
            return detail::get<uint32_t>(sightline_brain_debug_lines, get(), lines.data(), room);
        };
        lines.resize(fill());
        fill();
    }

    // Choosing cameras, and the player's settings.
    [[nodiscard]] Override push(Text name) {
        Override pushed;
        pushed.create(sightline_brain_push, get(), name.c_str);
        return pushed;
    }
    void set_priority(Text name, int32_t priority) {
        call(sightline_brain_set_priority, name.c_str, priority);
    }
    void set_enabled(Text name, bool enabled) {
        call(sightline_brain_set_enabled, name.c_str, enabled);
    }
    void force_pose(Text name, Vec3 position, Quat rotation) {
        call(sightline_brain_force_pose, name.c_str, position, rotation);
    }
    Comfort comfort() const { return detail::get_struct<Comfort>(sightline_brain_comfort, get()); }
    void set_comfort(const Comfort &settings) { call(sightline_brain_set_comfort, &settings); }

private:
    View view_{};
};

class Trace : public detail::Owner<SightlineTrace, sightline_trace_close> {
public:
    Trace() = default;
    explicit Trace(Text path) { create(sightline_trace_open, path.c_str); }
    void write(const Brain &brain, uint32_t pane = 0) {
        call(sightline_trace_write, brain.get(), pane);
    }
    // The destructor closes it too, but cannot report an error such as a full disk.
    void close() { free_and_report(); }
};

class Auditor : public detail::Owner<SightlineAuditor, sightline_auditor_free> {
public:
    Auditor() { create(sightline_auditor_new); }
    void set_limit(Text name, double value) {
        call(sightline_auditor_set_limit, name.c_str, value);
    }
    void push(const Brain &brain, const World *world = nullptr, uint32_t pane = 0) {
        detail::Callbacks(world).run([&](const SightlineWorld *table) {
            return sightline_auditor_push(get(), brain.get(), pane, table);
        });
    }
    AuditReport report(const World *world = nullptr) {
        AuditReport result{};
        result.size = sizeof result;
        detail::Callbacks(world).run([&](const SightlineWorld *table) {
            return sightline_auditor_report(get(), table, &result);
        });
        return result;
    }
    Finding finding(uint32_t index) const {
        return detail::get_struct<Finding>(sightline_auditor_finding, get(), index);
    }
};

} // namespace sightline

#endif // SIGHTLINE_HPP
