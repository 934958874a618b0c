extends "suite.gd"
## Collision, and following bodies that move on physics ticks.

const COLLIDE := 'limits = [{ kind = "collide", radius = 0.25 }, { kind = "fade" }]\n'


class Walker:
	extends CharacterBody3D

	func _physics_process(_delta: float) -> void:
		velocity = Vector3(3, 0, 0)
		move_and_slide()


class Observer:
	extends Node
	signal processed

	func _process(_delta: float) -> void:
		processed.emit()


func test_the_camera_rests_its_radius_from_a_wall_and_ignores_the_player() -> void:
	var player := add_box(CharacterBody3D.new(), Vector3.ZERO, Vector3(1, 4, 1))
	add_box(StaticBody3D.new(), Vector3(0, 0, 3), Vector3(300, 300, 1))
	await frames(2)
	var camera := add_camera(ORBIT + COLLIDE, player)
	await frames(120)
	check_near(camera.global_position, Vector3(0, 1.5, 2.25), 0.003)


func test_a_cast_that_starts_against_a_mesh_still_hits_its_other_walls() -> void:
	# A room whose ceiling touches the probe, and whose far wall is 2.5 m behind the player.
	var room := BoxMesh.new()
	room.size = Vector3(5, 3.5, 5)
	room.flip_faces = true
	add_shape(StaticBody3D.new(), Vector3.ZERO, room.create_trimesh_shape())
	await frames(2)
	var camera := add_camera(ORBIT + COLLIDE, add_node(Node3D.new()))
	await frames(120)
	check(absf(camera.global_position.z - 2.25) < 0.02, str(camera.global_position))


func test_a_tree_fades_and_comes_back() -> void:
	var tree := add_box(StaticBody3D.new(), Vector3(0, 0, 2), Vector3(2, 8, 1))
	tree.collision_layer = 2
	var player := add_node(Node3D.new())
	var camera := add_camera(ORBIT + COLLIDE, player)
	camera.fade_mask = 2
	var opacities := {}
	camera.occluder_faded.connect(func(body: Node3D, to: float) -> void: opacities[body] = to)
	await frames(60)
	check_near(camera.global_position, Vector3(0, 1.5, 4))
	check(absf(opacities[tree] - 0.25) < 0.01, str(opacities))
	player.position.x = 5
	await frames(120)
	check_equal(opacities, {tree: 1.0})


func test_a_body_is_steady_on_screen_with_and_without_interpolation() -> void:
	Engine.physics_ticks_per_second = 20
	for is_interpolated: bool in [false, true]:
		get_tree().physics_interpolation = is_interpolated
		var walker := Walker.new()
		add_child(walker)
		var camera := add_camera(ORBIT.replace("damping_s = 0", "damping_s = 0.5"), walker)
		var observer := Observer.new()
		observer.process_priority = camera.process_priority + 1
		await frames(120)
		add_child(observer)
		var moved_frames := 0
		for _frame in 12:
			var before := camera.global_position
			await observer.processed
			moved_frames += int(camera.global_position != before)
			# The lag behind a steady target is its speed × `damping_s` ÷ ln 100.
			var drawn := walker.get_global_transform_interpolated().origin
			check_near(camera.global_position - drawn, Vector3(-1.5 / log(100), 1.5, 4))
		check_equal(moved_frames, 12 if is_interpolated else 4)
	Engine.physics_ticks_per_second = 60
