// What sightline.hpp adds to the C API. It is built with exceptions and without.

#include <type_traits>

#ifndef __cpp_exceptions
static int last_status;
#define SIGHTLINE_ON_ERROR(status, message) last_status = (status)
#endif

#include "expect.h"
#include "sightline.hpp"

using namespace sightline;

static_assert(!std::is_copy_constructible_v<Brain> && std::is_nothrow_move_constructible_v<Brain>);

template <class Call>
static int status_of(Call call) {
#ifdef __cpp_exceptions
    try {
        call();
    } catch (const Error &error) {
        SAME(error.what(), sightline_last_error());
        return error.status;
    }
    return SIGHTLINE_OK;
#else
    call();
    return std::exchange(last_status, SIGHTLINE_OK);
#endif
}

static Brain new_brain() {
    Brain brain(Rig::from_toml(std::string(RIG)), SIGHTLINE_SPACE_UNREAL);
    brain.set_target("player", sightline_target());
    brain.update(sightline_frame(0));
    return brain;
}

static void errors() {
    Rig rig;
    EXPECT(status_of([&] { rig = Rig::from_toml("cameras = 1"); }) == SIGHTLINE_ERROR_BAD_TEXT);
    EXPECT(!rig);
    EXPECT(status_of([] { Brain().camera(); }) == SIGHTLINE_ERROR_NULL_POINTER);
    Brain brain = new_brain();
    EXPECT(status_of([&] { brain.update(sightline_frame(NAN)); }) == SIGHTLINE_ERROR_BAD_VALUE);
    AT(brain.view().position, -500, 100, 200);
}

static void results() {
    Brain brain = new_brain();
    NEAR(brain.view_matrix().elements[14], -500);
    NEAR(brain.projection_matrix(SIGHTLINE_DEPTH_ZERO_TO_ONE).elements[11], -1);
    NEAR(brain.project({0, 0, 0}).value_or(Vec2{}).y, -0.4);
    EXPECT(!brain.project({-600, 0, 0}));
    AT(brain.ray({0, 0}).direction, 1, 0, 0);
    brain.remove_target("player");
    brain.update(sightline_frame(0.1));
    SAME(brain.diagnostic(0).camera, "main");
    brain.swap_rig(Rig::builtin("adventure"));
    brain.update(sightline_frame(0.1));
    SAME(brain.camera(), "explore");
}

static void an_override_lasts_for_its_scope() {
    Brain brain = new_brain();
    const Clip clip = Clip::from_json(CLIP);
    {
        const Override pushed = brain.push("film");
        brain.set_clip(clip, clip.info().duration_s);
        brain.update(sightline_frame(0.125));
        SAME(brain.event(0).camera, "film");
        NEAR(brain.blend_progress(), 0.125);
        AT(brain.view().position, -437.5, 87.5, 250);
    }
    brain.update(sightline_frame(0.1));
    SAME(brain.camera(), "main");
}

struct Hedge : World {
    bool throws = false;
    std::optional<Hit> sweep(Vec3, Vec3, double, Layer) const override { return std::nullopt; }
    uint32_t fadeables(Vec3, Vec3, double, uint64_t *ids, uint32_t) const override {
#ifdef __cpp_exceptions
        if (throws) {
            throw Error(SIGHTLINE_ERROR_IO, sightline_last_error());
        }
#endif
        ids[0] = 42;
        return 1;
    }
};

static void worlds() {
    Brain brain = new_brain();
    Hedge world;
#ifdef __cpp_exceptions
    world.throws = true;
    EXPECT(status_of([&] { brain.update(sightline_frame(0.1), &world); }) == SIGHTLINE_ERROR_IO);
    world.throws = false;
#endif
    brain.set_debug(true);
    brain.set_priority("boom", 1);
    EXPECT(brain.update(sightline_frame(0.1), &world).faded_count == 1 && brain.faded(0).id == 42);
    std::vector<DebugLine> lines;
    brain.debug_lines(lines);
    EXPECT(!lines.empty() && lines.back().color.x + lines.back().color.y > 0);
}

// The trace is finished by its destructor.
static void trace_and_audit() {
    Brain brain = new_brain();
    Trace trace("trace.jsonl");
    Auditor auditor;
    const Hedge world;
    auditor.set_limit("pop_m", 1);
    for (int frame = 0; frame < 3; frame++) {
        brain.update(sightline_frame(0.5));
        trace.write(brain);
        auditor.push(brain, &world);
    }
    const AuditReport report = auditor.report(&world);
    EXPECT(report.frames == 3 && report.finding_count == 0 && !strstr(report.skipped, "occluded"));
    EXPECT(status_of([&] { auditor.finding(0); }) == SIGHTLINE_ERROR_NOT_FOUND);

    Trace full("/dev/full");
    full.write(brain);
    EXPECT(status_of([&] { full.close(); }) == SIGHTLINE_ERROR_IO && !full);
}

int main() {
    return status_of([] {
        errors();
        results();
        an_override_lasts_for_its_scope();
        worlds();
        trace_and_audit();
    });
}
