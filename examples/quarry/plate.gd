extends Area2D

## The gate is open while a crate is on this plate.
@export var gate: NodePath
