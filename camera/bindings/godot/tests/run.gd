extends SceneTree
## Runs the tests, under `--fixed-fps 60`. A test fails on any error that it does not expect.
## `cargo xtask bindings --test godot` starts it, in a copy of the demo project.

const Suite := preload("suite.gd")
const SUITES: Array[GDScript] = [
	preload("node_tests.gd"),
	preload("physics_tests.gd"),
	preload("whole_tests.gd"),
]


class ErrorLog:
	extends Logger
	var errors: PackedStringArray = []

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_editor_notify: bool,
		_error_type: int,
		_script_backtraces: Array[ScriptBacktrace]
	) -> void:
		errors.append(code + rationale)


func _initialize() -> void:
	var error_log := ErrorLog.new()
	OS.add_logger(error_log)
	await process_frame
	root.size = Vector2i(1280, 720)
	var failed := 0
	for script in SUITES:
		for method in script.get_script_method_list():
			var test: String = method["name"]
			if test.begins_with("test_"):
				var failures := await _run(script.new(), test, error_log)
				print("%s: %s" % [test, "\n  ".join(failures) if failures else "ok"])
				failed += int(not failures.is_empty())
	OS.remove_logger(error_log)
	print("%d tests failed" % failed)
	quit(1 if failed else 0)


func _run(suite: Suite, test: String, error_log: ErrorLog) -> PackedStringArray:
	error_log.errors.clear()
	root.add_child(suite)
	await suite.call(test)
	var errors := error_log.errors
	var is_as_expected := errors.size() == suite.expected_errors.size()
	for index in errors.size():
		is_as_expected = is_as_expected and suite.expected_errors[index] in errors[index]
	suite.check(suite.checks > 0, "it checked nothing")
	suite.check(is_as_expected, "the errors were %s" % errors)
	var failures := suite.failures
	suite.queue_free()
	await process_frame
	return failures
