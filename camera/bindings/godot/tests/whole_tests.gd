extends "suite.gd"
## Whole runs: the lab's scenario, and the demo.

const Scenario := preload("scenario.gd")


func test_the_scenario_gives_the_labs_path() -> void:
	var scenario := Scenario.new("res://parity/scenario.json")
	var rig := FileAccess.get_file_as_string("res://parity/rig.toml")
	var camera := add_camera(rig, add_node(scenario.player))
	camera.mouse_look = 1
	camera.trace_file = "user://trace.jsonl"
	var lab := _read_trace("res://parity/lab.jsonl")
	check_equal(lab.size(), scenario.last_frame() + 1)
	var worst_m := 0.0
	for frame in lab.size():
		for event: Dictionary in scenario.take_events(frame):
			_apply(event, camera, scenario)
		scenario.place_player(frame)
		await frames(1)
		var line: Dictionary = lab[frame]
		var turn: Array = line["rotation"]
		var expected := Transform3D(
			Basis(Quaternion(turn[0], turn[1], turn[2], turn[3])),
			Scenario.vector3(line["position"])
		)
		# Points 10 m out test the rotation too.
		for point: Vector3 in [Vector3.ZERO, Vector3(0, 0, -10), Vector3(0, 10, 0)]:
			worst_m = maxf(worst_m, (camera.global_transform * point).distance_to(expected * point))
		check(absf(camera.fov - line["vfov_deg"]) < 0.001, "the lens of frame %d" % frame)
	print("The greatest distance from the lab's path is %.4f mm" % (worst_m * 1000))
	check(worst_m < 0.001, "the paths part by over 1 mm")

	var written := _read_trace(camera.trace_file)
	check_equal(written.size(), lab.size())
	for frame in written.size():
		for key: String in ["frame", "camera", "cut", "blending"]:
			check_equal(written[frame][key], lab[frame][key])
		check(absf(written[frame]["t"] - lab[frame]["t"]) < 1e-5, "the time of frame %d" % frame)


func test_the_demo_walks_through_its_tunnel() -> void:
	var demo := (load("res://main.tscn") as PackedScene).instantiate()
	add_child(demo)
	var camera: SightlineCamera3D = demo.get_node("Camera")
	var live: Array[String] = []
	camera.camera_changed.connect(live.append)
	await frames(10)
	Input.action_press("move_forward")
	await frames(300)
	Input.action_release("move_forward")
	Input.action_press("aim")
	await frames(60)
	Input.action_release("aim")
	check_equal(live, ["explore", "tunnel", "explore", "aim"])
	check_equal((demo.get_node("CameraName") as Label).text, "Camera: aim")


## Look input goes through Godot's actions and events, as a player's does.
func _apply(event: Dictionary, camera: SightlineCamera3D, scenario: Scenario) -> void:
	if "stick" in event:
		var stick := Scenario.vector2(event["stick"])
		var strengths := {"right": stick.x, "left": -stick.x, "up": stick.y, "down": -stick.y}
		for side: String in strengths:
			Input.action_press("camera_" + side, maxf(strengths[side], 0.0))
	elif "mouse" in event:
		var motion := InputEventMouseMotion.new()
		motion.screen_relative = Scenario.vector2(event["mouse"])
		Input.parse_input_event(motion)
		Input.flush_buffered_events()
	elif "trauma" in event:
		camera.add_trauma(event["trauma"])
	elif "state" in event:
		camera.set_state(event["state"], event["on"])
	else:
		scenario.offset += Scenario.vector3(event["by"])
		camera.warp(event["warp"], Scenario.vector3(event["by"]))


func _read_trace(path: String) -> Array:
	return Array(FileAccess.get_file_as_string(path).split("\n", false)).map(JSON.parse_string)
