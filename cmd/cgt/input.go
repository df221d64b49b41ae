package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// maxInput is room for some twenty million numbers of any size.
	maxInput = 512 << 20
	// freeInput is the memory that input may take without counting against -memory.
	freeInput = 8 << 20
	// bytesPerNumber covers a number as it is parsed, and the solver's copy.
	bytesPerNumber = 18
)

// argsText returns ARGS, or standard input in place of a lone -.
func (c *call) argsText() (string, error) {
	if len(c.args) != 1 || c.args[0] != "-" {
		return strings.Join(c.args, " "), nil
	}
	// The text counts twice at least, as a buffer that grows takes that much.
	room := c.memory + freeInput
	var text strings.Builder
	_, err := io.Copy(&text, io.LimitReader(transform.NewReader(c.in, encoding.BOMOverride(transform.Nop)), min(maxInput, room/2)+1))
	if text.Len() > maxInput {
		return "", errors.New("standard input is longer than the limit of 512 MiB")
	}
	if err != nil {
		return "", err
	}
	length, numbers := int64(text.Len()), int64(countTokens(text.String()))
	return text.String(), c.charge("standard input", length+max(length, bytesPerNumber*numbers))
}

// charge takes the memory that the input needs out of the solver's limit.
func (c *call) charge(input string, bytes int64) error {
	left := c.memory + freeInput - bytes
	if left <= 0 {
		return fmt.Errorf("%s takes more than the memory limit of %d MiB; raise -memory or give less", input, (c.memory+1<<20-1)>>20)
	}
	c.memory = min(c.memory, left)
	return nil
}
