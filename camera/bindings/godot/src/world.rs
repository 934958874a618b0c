//! A [`WorldQuery`] over Godot's physics, with either Jolt or Godot Physics.
//!
//! Godot's `cast_motion` gives no normal, bisects to as little as 1/256 of the motion, and passes
//! through any shape that it starts in contact with, which may be the whole level. So a sphere cast
//! here tests its start for contact, and refines its end by one Newton step from the contact there.

use std::cell::{RefCell, RefMut};

use glam::DVec3;
use godot::classes::{
    CapsuleShape3D, PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D,
    PhysicsShapeQueryParameters3D, SphereShape3D,
};
use godot::prelude::*;
use sightline_camera::query::{Hit, Overlap, SolidId};
use sightline_camera::{Layer, Pose, WorldQuery};

use crate::convert::{dvec3, transform, vector3};

/// `cast_motion` may take a sphere that is nearer than this to a shape to be inside it.
const CONTACT_MARGIN: f64 = 2e-3;
/// Smaller spheres are cast as rays.
const MIN_RADIUS: f64 = 2.0 * CONTACT_MARGIN;
/// A sphere that closes on a surface by less than this fraction of its motion slides along it.
const MIN_CLOSING: f64 = 1e-4;

/// The collision mask of one of Sightline's layers, and the bodies to leave out of it.
#[derive(Clone, Copy)]
pub(crate) struct Filter<'a> {
    pub(crate) mask: u32,
    pub(crate) exclude: &'a [Rid],
}

/// The objects that Godot's queries take. They are kept from frame to frame.
pub(crate) struct QueryObjects {
    sphere: Gd<SphereShape3D>,
    capsule: Gd<CapsuleShape3D>,
    shape: Gd<PhysicsShapeQueryParameters3D>,
    ray: Gd<PhysicsRayQueryParameters3D>,
    /// What the objects above were last set to, since each change is a call into Godot.
    radius: f64,
    mask: Option<u32>,
    exclude: Vec<Rid>,
    keys: ResultKeys,
}

/// The keys of the dictionaries that Godot's queries return.
struct ResultKeys {
    position: Variant,
    point: Variant,
    normal: Variant,
    collider_id: Variant,
}

impl Default for QueryObjects {
    fn default() -> Self {
        let sphere = SphereShape3D::new_gd();
        let mut shape = PhysicsShapeQueryParameters3D::new_gd();
        shape.set_shape(&sphere);
        Self {
            radius: sphere.get_radius().into(),
            sphere,
            capsule: CapsuleShape3D::new_gd(),
            shape,
            ray: PhysicsRayQueryParameters3D::new_gd(),
            mask: None,
            exclude: Vec::new(),
            keys: ResultKeys {
                position: "position".to_variant(),
                point: "point".to_variant(),
                normal: "normal".to_variant(),
                collider_id: "collider_id".to_variant(),
            },
        }
    }
}

impl QueryObjects {
    fn set_filter(&mut self, Filter { mask, exclude }: Filter<'_>) {
        if self.mask.replace(mask) != Some(mask) {
            self.shape.set_collision_mask(mask);
            self.ray.set_collision_mask(mask);
        }
        if self.exclude != exclude {
            exclude.clone_into(&mut self.exclude);
            let exclude = Array::from(exclude);
            self.shape.set_exclude(&exclude);
            self.ray.set_exclude(&exclude);
        }
    }

    fn place_sphere(&mut self, center: DVec3, radius: f64) {
        if std::mem::replace(&mut self.radius, radius) != radius {
            self.sphere.set_radius(radius as f32);
        }
        self.shape.set_transform(Transform3D::new(Basis::IDENTITY, vector3(center)));
    }
}

/// One physics space, for one update.
pub(crate) struct World<'a> {
    pub(crate) space: RefCell<Gd<PhysicsDirectSpaceState3D>>,
    pub(crate) objects: RefCell<&'a mut QueryObjects>,
    pub(crate) filter: &'a dyn Fn(Layer) -> Filter<'a>,
}

impl<'a> World<'a> {
    /// The query objects, set to `layer`. It is `None` if nothing can be on that layer.
    fn on(&self, layer: Layer) -> Option<RefMut<'_, &'a mut QueryObjects>> {
        let filter = Some((self.filter)(layer)).filter(|filter| filter.mask != 0)?;
        let mut objects = self.objects.borrow_mut();
        objects.set_filter(filter);
        Some(objects)
    }

    /// The distance from `center` to the nearest surface within `reach`, and that surface's normal.
    fn nearest(&self, center: DVec3, reach: f64, layer: Layer) -> Option<(f64, DVec3)> {
        let mut objects = self.on(layer)?;
        objects.place_sphere(center, reach);
        let contact = self.space.borrow_mut().get_rest_info(&objects.shape);
        let point = read_vector(&contact, &objects.keys.point)?;
        let normal = read_vector(&contact, &objects.keys.normal)?.try_normalize()?;
        Some(((center - point).dot(normal), normal))
    }

    /// The fractions of the motion at which the sphere is last known to be clear, and first known
    /// not to be.
    fn bracket(&self, from: DVec3, to: DVec3, radius: f64, layer: Layer) -> Option<[f64; 2]> {
        let mut objects = self.on(layer)?;
        objects.place_sphere(from, radius);
        objects.shape.set_motion(vector3(to - from));
        let fractions = self.space.borrow_mut().cast_motion(&objects.shape);
        objects.shape.set_motion(Vector3::ZERO);
        let fractions: [f32; 2] = fractions.as_slice().try_into().ok()?;
        (fractions[0] < 1.0).then(|| fractions.map(f64::from))
    }
}

impl WorldQuery for World<'_> {
    fn sweep(&self, from: DVec3, to: DVec3, radius: f64, layer: Layer) -> Option<Hit> {
        let direction = (to - from).try_normalize()?;
        let length = from.distance(to);
        let mut cast_radius = radius;
        let mut first_hit = None;
        if radius >= MIN_RADIUS
            && let Some((away, normal)) = self.nearest(from, radius + CONTACT_MARGIN, layer)
        {
            let closing = -normal.dot(direction);
            let distance = (away - radius).max(0.0) / closing;
            if closing > MIN_CLOSING && distance <= length {
                first_hit = Some(Hit { distance, normal });
                if distance <= CONTACT_MARGIN {
                    return first_hit;
                }
            }
            // A smaller sphere starts clear, so Godot does not ignore the shape that this one touches.
            cast_radius = radius.min(away - CONTACT_MARGIN);
        }

        let cast = if cast_radius < MIN_RADIUS {
            self.ray(from, to, layer)
        } else {
            self.bracket(from, to, cast_radius, layer).map(|fractions| {
                let [clear, blocked] = fractions.map(|fraction| fraction * length);
                let contact =
                    self.nearest(from + direction * blocked, radius + CONTACT_MARGIN, layer);
                match contact.map(|(away, normal)| (away, normal, -normal.dot(direction))) {
                    Some((away, normal, closing)) if closing > MIN_CLOSING => {
                        let distance = blocked + (away - radius) / closing;
                        // Along a graze the step is unreliable, so it stays near the bracket.
                        let earliest = (clear - radius / 2.0).max(0.0);
                        Hit {
                            distance: distance
                                .clamp(earliest, blocked + CONTACT_MARGIN)
                                .min(length),
                            normal,
                        }
                    }
                    Some((_, normal, _)) => Hit { distance: clear, normal },
                    None => Hit { distance: clear, normal: -direction },
                }
            })
        };
        first_hit.into_iter().chain(cast).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    fn overlap(&self, center: DVec3, radius: f64, layer: Layer) -> Option<Overlap> {
        let (away, normal) = self.nearest(center, radius.max(MIN_RADIUS), layer)?;
        (away < radius).then_some(Overlap { depth: radius - away, normal })
    }

    fn ray(&self, from: DVec3, to: DVec3, layer: Layer) -> Option<Hit> {
        let direction = (to - from).try_normalize()?;
        let mut objects = self.on(layer)?;
        objects.ray.set_from(vector3(from));
        objects.ray.set_to(vector3(to));
        let hit = self.space.borrow_mut().intersect_ray(&objects.ray);
        let distance = read_vector(&hit, &objects.keys.position)?.distance(from);
        let normal = read_vector(&hit, &objects.keys.normal)?.normalize_or(-direction);
        Some(Hit { distance, normal })
    }

    fn fadeables(&self, from: DVec3, to: DVec3, radius: f64, found: &mut dyn FnMut(SolidId)) {
        let Some(mut objects) = self.on(Layer::Fadeable) else { return };
        let QueryObjects { capsule, sphere, shape, keys, .. } = &mut **objects;
        let radius = radius.max(MIN_RADIUS);
        capsule.set_radius(radius as f32);
        capsule.set_height((from.distance(to) + 2.0 * radius + CONTACT_MARGIN) as f32);
        let along = glam::DQuat::from_rotation_arc(DVec3::Y, (to - from).normalize_or(DVec3::Y));
        shape.set_transform(transform(Pose::new(from.midpoint(to), along)));
        shape.set_shape(&*capsule);
        let touched = self.space.borrow_mut().intersect_shape(&*shape);
        shape.set_shape(&*sphere);
        for result in touched.iter_shared() {
            if let Some(id) = result.get(&keys.collider_id).and_then(|id| id.try_to::<i64>().ok()) {
                found(SolidId(id.cast_unsigned()));
            }
        }
    }
}

/// It is `None` for the empty dictionary that Godot returns when a query finds nothing.
fn read_vector(result: &VarDictionary, key: &Variant) -> Option<DVec3> {
    result.get(key)?.try_to().ok().map(dvec3)
}
