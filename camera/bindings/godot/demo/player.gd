extends CharacterBody3D
## Moves relative to the camera, and tells it what the player is doing. It never places the camera.

const SPEED_MPS := 4.5
const ACCELERATION_MPS2 := 30.0
const JUMP_MPS := 5.0

@export var camera: SightlineCamera3D


func _physics_process(delta: float) -> void:
	var stick := Input.get_vector("move_left", "move_right", "move_back", "move_forward")
	var wanted := camera.get_move_direction(stick) * SPEED_MPS
	velocity = velocity.move_toward(wanted + Vector3.UP * velocity.y, ACCELERATION_MPS2 * delta)
	velocity += get_gravity() * delta
	if is_on_floor() and Input.is_action_just_pressed("jump"):
		velocity.y = JUMP_MPS
	if wanted:
		rotation.y = lerp_angle(rotation.y, atan2(-wanted.x, -wanted.z), 12.0 * delta)

	var is_falling_fast := velocity.y < -JUMP_MPS / 2.0
	move_and_slide()
	if is_falling_fast and is_on_floor():
		camera.add_impulse(Vector3.DOWN * 0.08, 0.25)
	camera.set_state("aim", Input.is_action_pressed("aim"))
