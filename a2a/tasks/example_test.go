package tasks_test

import (
	"fmt"
	"log"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/tasks"
)

func ExampleApply() {
	first := &a2a.Task{ID: "sum", ContextID: "homework"}
	_, err := tasks.Apply(nil, tasks.Status(first, a2a.TaskStateWorking, ""))
	fmt.Println(err)

	var task *a2a.Task
	for _, event := range []a2a.Event{
		first,
		tasks.Status(first, a2a.TaskStateInputRequired, "Divided by what?"),
		a2a.NewMessage(a2a.MessageRoleUser, a2a.NewTextPart("4")),
		tasks.Status(first, a2a.TaskStateWorking, "12 / 4 = 3"),
		a2a.NewArtifactEvent(first, a2a.NewTextPart("3")),
		tasks.Status(first, a2a.TaskStateCompleted, ""),
	} {
		next, err := tasks.Apply(task, event)
		if err != nil {
			log.Fatal(err)
		}
		task = next
	}
	for _, message := range task.History {
		fmt.Println(message.Role, tasks.Text(message))
	}
	fmt.Println(tasks.StateName(task.Status.State), tasks.Text(task))
	// Output:
	// there is no task to update: the first event must be the task
	// ROLE_AGENT Divided by what?
	// ROLE_USER 4
	// completed 3
}
