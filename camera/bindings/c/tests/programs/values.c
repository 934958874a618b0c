// What the library reports, against values worked out by hand. It uses Unreal's space, which
// differs most from the camera's own: x is forward, y right and z up, in centimetres.

#include "expect.h"

static SightlineBrain *brain;
static SightlineView view = {.size = sizeof view};

static void update(double dt, const SightlineWorld *world) {
    SightlineFrame frame = sightline_frame(dt);
    frame.aspect = 2;
    OK(sightline_brain_update(brain, &frame, world, &view));
}

static void place_player(double y) {
    SightlineTarget player = sightline_target();
    player.position.y = y;
    OK(sightline_brain_set_target(brain, "player", &player));
}

// Starts again, with this camera live.
static void restart(const char *camera) {
    SightlineRig *rig = NULL;
    OK(sightline_brain_free(brain));
    OK(sightline_rig_from_toml(RIG, &rig));
    OK(sightline_brain_new(rig, SIGHTLINE_SPACE_UNREAL, &brain));
    OK(sightline_rig_free(rig));
    OK(sightline_brain_set_priority(brain, camera, 1));
    place_player(0);
}

static void transform(const SightlineMat4 *matrix, double vector[4]) {
    double result[4] = {0};
    for (int index = 0; index < 16; index++) {
        result[index % 4] += matrix->elements[index] * vector[index / 4];
    }
    memcpy(vector, result, sizeof result);
}

// The clip-space position of a point that is `ahead` of the camera, as far right, and half as far
// up.
static SightlineVec3 on_screen(double ahead, SightlineDepth depth) {
    SightlineMat4 to_view;
    SightlineMat4 to_clip;
    double point[4] = {-500 + ahead, 100 + ahead, 200 + ahead / 2, 1};
    OK(sightline_brain_view_matrix(brain, &to_view));
    OK(sightline_brain_projection_matrix(brain, depth, &to_clip));
    transform(&to_view, point);
    NEAR(point[2], -ahead);
    transform(&to_clip, point);
    return (SightlineVec3){point[0] / point[3], point[1] / point[3], point[2] / point[3]};
}

static void view_and_matrices(void) {
    restart("main");
    update(0, NULL);
    AT(view.position, -500, 100, 200);
    NEAR(fabs(view.rotation.w), 1);
    NEAR(view.vfov_deg, 90);
    NEAR(view.hfov_deg, 2 * atan(2) * 45 / atan(1));
    NEAR(view.near_clip, 100);
    NEAR(view.far_clip, 10100);
    AT(view.move_forward, 1, 0, 0);
    AT(view.move_right, 0, 1, 0);

    AT(on_screen(100, SIGHTLINE_DEPTH_REVERSED), 0.5, 0.5, 1);
    AT(on_screen(10100, SIGHTLINE_DEPTH_REVERSED), 0.5, 0.5, 0);
    AT(on_screen(100, SIGHTLINE_DEPTH_ZERO_TO_ONE), 0.5, 0.5, 0);
    AT(on_screen(10100, SIGHTLINE_DEPTH_ZERO_TO_ONE), 0.5, 0.5, 1);
    AT(on_screen(100, SIGHTLINE_DEPTH_MINUS_ONE_TO_ONE), 0.5, 0.5, -1);
    AT(on_screen(10100, SIGHTLINE_DEPTH_MINUS_ONE_TO_ONE), 0.5, 0.5, 1);

    SightlineVec2 screen;
    bool is_in_front = false;
    OK(sightline_brain_project(brain, (SightlineVec3){0, 0, 0}, &screen, &is_in_front));
    EXPECT(is_in_front);
    NEAR(screen.x, -0.1);
    NEAR(screen.y, -0.4);
    OK(sightline_brain_project(brain, (SightlineVec3){-600, 0, 0}, &screen, &is_in_front));
    EXPECT(!is_in_front);

    SightlineVec3 origin;
    SightlineVec3 direction;
    OK(sightline_brain_ray(brain, (SightlineVec2){0.5, 0}, &origin, &direction));
    AT(direction, sqrt(0.5), sqrt(0.5), 0);
    NEAR(origin.x + 500, origin.y - 100);
}

static bool has_event(SightlineEventKind kind, const char *camera) {
    for (uint32_t index = 0; index < view.event_count; index++) {
        SightlineEvent event = {.size = sizeof event};
        OK(sightline_brain_event(brain, index, &event));
        if (event.kind == kind && strcmp(event.camera, camera) == 0) {
            return true;
        }
    }
    return false;
}

static void overrides_events_and_clips(void) {
    SightlineOverride *pushed = NULL;
    SightlineClip *clip = NULL;
    SightlineClipInfo info = {.size = sizeof info};
    double progress = 0;
    restart("main");
    update(0, NULL);
    OK(sightline_clip_from_json(CLIP, "clip", NULL, &clip));
    OK(sightline_clip_info(clip, &info));
    NEAR(info.duration_s, 2);
    EXPECT(strstr(info.warnings, "colour") != NULL);

    OK(sightline_brain_set_clip(brain, clip, 0.5));
    OK(sightline_clip_free(clip));
    OK(sightline_brain_push(brain, "film", &pushed));
    for (int frame = 1; frame <= 8; frame++) {
        update(0.125, NULL);
        OK(sightline_brain_blend_progress(brain, &progress));
        NEAR(progress, frame / 8.0);
        EXPECT(has_event(SIGHTLINE_EVENT_KIND_LIVE, "film") == (frame == 1));
        EXPECT(has_event(SIGHTLINE_EVENT_KIND_BLEND_ENDED, "film") == (frame == 8));
    }
    AT(view.position, 0, 0, 300);

    // An override may outlive its brain.
    restart("main");
    OK(sightline_override_free(pushed));
}

static void diagnostics(void) {
    SightlineDiagnostic diagnostic = {.size = sizeof diagnostic};
    restart("main");
    OK(sightline_brain_remove_target(brain, "player"));
    update(0.1, NULL);
    EXPECT(view.diagnostic_count == 1);
    OK(sightline_brain_diagnostic(brain, 0, &diagnostic));
    SAME(diagnostic.camera, "main");
    EXPECT(strstr(diagnostic.message, "`player`") != NULL);
}

static void swapping_and_poses(void) {
    SightlineRig *rig = NULL;
    restart("main");
    update(0, NULL);
    OK(sightline_rig_from_toml("[cameras.main]\nbody = { kind = 'fixed', position = [0, 9, 0] }",
                               &rig));
    OK(sightline_brain_swap_rig(brain, rig));
    OK(sightline_rig_free(rig));
    update(0.01, NULL);
    EXPECT(view.position.x < -450);
    for (int frame = 0; frame < 10; frame++) {
        update(0.1, NULL);
    }
    AT(view.position, 0, 0, 900);

    // A quarter turn about +Z faces +Y.
    const SightlineQuat facing_right = {0, 0, sqrt(0.5), sqrt(0.5)};
    restart("boom");
    OK(sightline_brain_force_pose(brain, "boom", (SightlineVec3){0, -400, 0}, facing_right));
    update(0.1, NULL);
    AT(view.position, 0, -400, 0);
}

// A wall 2 m behind the player, and one fadeable object everywhere.
static bool sweep(void *user, SightlineVec3 from, SightlineVec3 to, double radius,
                  SightlineLayer layer, SightlineHit *hit) {
    const double contact_x = -200 + radius;
    const double length = hypot(hypot(to.x - from.x, to.y - from.y), to.z - from.z);
    *(double *)user = fmax(*(double *)user, radius);
    if (layer != SIGHTLINE_LAYER_SOLID || to.x >= contact_x || to.x >= from.x) {
        return false;
    }
    *hit = (SightlineHit){length * fmax(from.x - contact_x, 0) / (from.x - to.x), {1, 0, 0}};
    return true;
}

static bool overlap(void *user, SightlineVec3 center, double radius, SightlineLayer layer,
                    SightlineHit *hit) {
    (void)user;
    *hit = (SightlineHit){-200 + radius - center.x, {1, 0, 0}};
    return layer == SIGHTLINE_LAYER_SOLID && hit->distance > 0;
}

static uint32_t fadeables(void *user, SightlineVec3 from, SightlineVec3 to, double radius,
                          uint64_t *ids, uint32_t capacity) {
    (void)user, (void)from, (void)to, (void)radius, (void)capacity;
    ids[0] = UINT64_MAX - 1;
    return 1;
}

static void walls_and_fades(void) {
    double largest_radius = 0;
    const SightlineWorld world = {sizeof world, &largest_radius, sweep, overlap, fadeables};
    SightlineFaded faded = {.size = sizeof faded};
    restart("boom");
    OK(sightline_brain_set_debug(brain, true));
    for (int frame = 0; frame < 120; frame++) {
        update(1.0 / 60, &world);
    }
    EXPECT(largest_radius >= 25 && largest_radius < 100);
    EXPECT(view.position.x >= -175.001 && view.position.x < -150);
    EXPECT(view.faded_count == 1);
    OK(sightline_brain_faded(brain, 0, &faded));
    EXPECT(faded.id == UINT64_MAX - 1 && fabs(faded.opacity - 0.25) < 0.01);

    SightlineDebugLine line;
    uint32_t count = 0;
    OK(sightline_brain_debug_lines(brain, &line, 1, &count));
    EXPECT(count > 1 && isfinite(line.from.x));
}

static void trace(void) {
    SightlineTrace *file = NULL;
    restart("main");
    OK(sightline_trace_open("trace.jsonl", &file));
    for (int frame = 0; frame < 3; frame++) {
        update(0.5, NULL);
        OK(sightline_trace_write(file, brain, 0));
    }
    OK(sightline_trace_close(file));
}

// Audits two seconds, in which the player jumps sideways after the first.
static SightlineAuditReport audit(SightlineAuditor *auditor, double jump) {
    SightlineAuditReport report = {.size = sizeof report};
    restart("main");
    for (int frame = 0; frame <= 120; frame++) {
        place_player(frame < 60 ? 0 : jump);
        update(1.0 / 60, NULL);
        OK(sightline_auditor_push(auditor, brain, 0, NULL));
    }
    OK(sightline_auditor_report(auditor, NULL, &report));
    EXPECT(report.frames == 121 && strstr(report.skipped, "penetration"));
    return report;
}

static void live_audit(void) {
    SightlineAuditor *auditor = NULL;
    SightlineFinding finding = {.size = sizeof finding};
    OK(sightline_auditor_new(&auditor));
    const uint32_t count = audit(auditor, 200).finding_count;
    EXPECT(count > 0);
    OK(sightline_auditor_finding(auditor, 0, &finding));
    SAME(finding.kind, "pop");
    SAME(finding.camera, "main");
    EXPECT(fabs(finding.start_s - 1) < 0.02 && fabs(finding.value - 2) < 0.1);
    NEAR(finding.position.z, 200);

    EXPECT(audit(auditor, 0).finding_count == 0);
    OK(sightline_auditor_set_limit(auditor, "pop_m", 50));
    EXPECT(audit(auditor, 200).finding_count < count);
    OK(sightline_auditor_free(auditor));
}

int main(void) {
    view_and_matrices();
    overrides_events_and_clips();
    diagnostics();
    swapping_and_poses();
    walls_and_fades();
    trace();
    live_audit();
    OK(sightline_brain_free(brain));
    return 0;
}
