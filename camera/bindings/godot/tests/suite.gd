extends Node3D
## The base of a set of tests. Each `test_` method runs in a new instance, in the scene tree.

const TEMPORARY_RIG := "user://test.toml"
## A camera 4 m behind a point 1.5 m above the player's feet, with no lag.
const ORBIT := """
version = 1
[cameras.orbit]
follow = "player"
look = { start_deg = [0, 0] }
goal = [{ kind = "pivot", height = 1.5 }]
body = { kind = "orbit", distance = 4, damping_s = 0 }
"""

var failures: PackedStringArray = []
## A part of the text of each error and warning that the test should cause, in order.
var expected_errors: PackedStringArray = []
var checks := 0


func check(is_true: bool, what: String) -> void:
	checks += 1
	if not is_true:
		failures.append(what)


func check_equal(found: Variant, expected: Variant) -> void:
	check(found == expected, "found %s; expected %s" % [found, expected])


func check_near(found: Vector3, expected: Vector3, within := 0.001) -> void:
	check(found.distance_to(expected) <= within, "found %s; expected %s" % [found, expected])


## Resumes at the start of a frame, after the cameras have updated `count` times.
func frames(count: int) -> void:
	for _frame in count:
		await get_tree().process_frame


func save_rig(text: String) -> void:
	FileAccess.open(TEMPORARY_RIG, FileAccess.WRITE).store_string(text)


func add_node(node: Node3D, at := Vector3.ZERO) -> Node3D:
	node.position = at
	node.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	add_child(node)
	return node


func add_camera(rig: String, player: Node3D) -> SightlineCamera3D:
	save_rig(rig)
	var camera := SightlineCamera3D.new()
	camera.rig_file = TEMPORARY_RIG
	camera.targets["player"] = player
	add_child(camera)
	return camera


func add_box(object: CollisionObject3D, center: Vector3, size: Vector3) -> CollisionObject3D:
	var box := BoxShape3D.new()
	box.size = size
	return add_shape(object, center, box)


func add_shape(object: CollisionObject3D, center: Vector3, shape: Shape3D) -> CollisionObject3D:
	var collider := CollisionShape3D.new()
	collider.shape = shape
	object.add_child(collider)
	add_node(object, center)
	return object
