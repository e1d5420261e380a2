// Package proc runs commands so that none of their descendants outlives them, and connects their output.
package proc
