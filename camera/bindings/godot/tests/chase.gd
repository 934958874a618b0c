extends SceneTree
## Times an update of a chase camera: reading its target and input, the brain, and placing the node.

const BATCHES := 200
const UPDATES_PER_BATCH := 100


func _initialize() -> void:
	var player := Node3D.new()
	var camera := SightlineCamera3D.new()
	camera.auto_update = false
	camera.rig_file = "res://parity/rig.toml"
	camera.targets["player"] = player
	camera.set_state("driving", true)
	root.add_child(player)
	root.add_child(camera)
	await process_frame
	var microseconds: Array[float] = []
	for _batch in BATCHES:
		var start := Time.get_ticks_usec()
		for _update in UPDATES_PER_BATCH:
			player.position.z -= 0.1
			camera.update_view(1.0 / 60.0)
		microseconds.append(float(Time.get_ticks_usec() - start) / UPDATES_PER_BATCH)
	microseconds.sort()
	print("A chase update: %.2f µs in Godot" % microseconds[BATCHES >> 1])
	quit()
