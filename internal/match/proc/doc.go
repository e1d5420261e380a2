// Package proc runs commands so that none of their descendants outlives them.
package proc
