//! Joint hierarchies: bone tracks and reparenting.

use glam::{DAffine3, DQuat, DVec3, dvec3};
use sightline_camera::clips::{Clip, Timeline};
use sightline_sim::motion::{Joint, JointError, Joints};

/// The hand is listed before its parent, the arm.
fn arm() -> Joints {
    let along = |x| DAffine3::from_translation(DVec3::X * x);
    Joints::new([Joint::new("hand", Some(1), along(2.0)), Joint::new("arm", None, along(10.0))])
        .unwrap()
}

#[test]
fn a_clip_s_bones_pose_a_model_and_a_reloaded_one_keeps_the_time() {
    let keys =
        r#"[{"time": 0, "transform": {}}, {"time": 2, "transform": {"rotate": [0, 0, 120]}}]"#;
    let text = format!(
        r#"{{"duration_seconds": 2, "bones": [{{"bone": "arm", "keyframes": {keys}}}, {{"bone": "tail", "keyframes": {keys}}}]}}"#
    );
    let (clip, mut timeline) = (Clip::from_json(&text).unwrap(), Timeline::new(2.0).unwrap());
    timeline.seek(1.5).unwrap();
    let mut model = arm();
    for _ in 0..2 {
        model.pose([], clip.bones(timeline.sample(1.0).unwrap()));
        assert!(model.world()[0].translation.abs_diff_eq(dvec3(10.0, 2.0, 0.0), 1e-12));
        model = arm();
    }
}

#[test]
fn reparenting_keeps_the_world_matrix_far_from_the_origin_and_reports_shear() {
    let placed = |scale, angle, at| {
        DAffine3::from_scale_rotation_translation(scale, DQuat::from_rotation_z(angle), at)
    };
    let mut joints = Joints::new([
        Joint::new("rocket", None, placed(DVec3::ONE, 0.4, dvec3(4e5, 1e5, -3e5))),
        Joint::new("stage", Some(0), placed(DVec3::ONE, 0.3, DVec3::Y)),
        Joint::new("stretched", None, placed(dvec3(1.0, 3.0, 1.0), 1.5, DVec3::X)),
        Joint::new("flat", None, placed(dvec3(1.0, 0.0, 1.0), 0.0, DVec3::X)),
    ])
    .unwrap();
    let before = joints.world()[1];
    for (parent, shear) in [(None, None), (Some(2), Some(JointError::Sheared(1))), (Some(0), None)]
    {
        joints.reparent(1, parent).unwrap();
        joints.pose([], []);
        assert!(joints.world()[1].abs_diff_eq(before, 1e-6), "{parent:?}");
        assert_eq!(joints.transform(1).err(), shear);
    }
    let unchanged = joints.clone();
    assert!(matches!(joints.reparent(0, Some(1)), Err(JointError::Circular(_))));
    assert_eq!(joints.reparent(1, Some(3)), Err(JointError::Flat(3)));
    assert_eq!(joints.reparent(1, Some(9)), Err(JointError::Unknown(9)));
    assert_eq!(joints, unchanged);
}
