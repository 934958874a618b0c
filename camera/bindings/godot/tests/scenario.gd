extends RefCounted
## Reads a scenario of the lab's, in JSON, and plays its target `player` at 60 frames a second.

const FPS := 60.0

var data: Dictionary
var player := Player.new()
## The sum of the warps so far.
var offset := Vector3.ZERO

var _next_key := 1
var _next_event := 0


class Player:
	extends Node3D
	var velocity := Vector3.ZERO


static func vector3(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


static func vector2(numbers: Array) -> Vector2:
	return Vector2(numbers[0], numbers[1])


func _init(path: String) -> void:
	data = JSON.parse_string(FileAccess.get_file_as_string(path))


func last_frame() -> int:
	return roundi(data["seconds"] * FPS)


## The events at the start of this frame. Frames must be asked for in order.
func take_events(frame: int) -> Array:
	var events: Array = data["events"]
	var first := _next_event
	while _next_event < events.size() and roundi(events[_next_event]["t"] * FPS) < frame:
		_next_event += 1
	return events.slice(first, _next_event)


## Moves the player to where it is at the end of this frame.
func place_player(frame: int) -> void:
	var keys: Array = data["targets"]["player"]
	while _next_key < keys.size() and roundi(keys[_next_key]["t"] * FPS) < frame:
		_next_key += 1
	var from: Dictionary = keys[_next_key - 1]
	var to: Dictionary = keys[mini(_next_key, keys.size() - 1)]
	var seconds := maxf(to["t"] - from["t"], 1e-9)
	var fraction := minf((frame / FPS - from["t"]) / seconds, 1.0)
	var travel := vector3(to["position"]) - vector3(from["position"])
	player.position = vector3(from["position"]) + travel * fraction + offset
	player.rotation.y = deg_to_rad(lerpf(from["yaw_deg"], to["yaw_deg"], fraction))
	player.velocity = travel / seconds
