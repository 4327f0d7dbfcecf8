CREATE TABLE `proposals` (
	`serial` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`id` text NOT NULL,
	`task_id` text NOT NULL,
	`kind` text NOT NULL,
	`status` text NOT NULL,
	`reason` text NOT NULL,
	`diff` text NOT NULL,
	`edit` text NOT NULL,
	`run_id` text NOT NULL,
	`version` integer,
	`usage` text,
	`created_at` text NOT NULL,
	`updated_at` text NOT NULL,
	FOREIGN KEY (`task_id`) REFERENCES `tasks`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `proposals_id_unique` ON `proposals` (`id`);--> statement-breakpoint
CREATE INDEX `proposals_by_task` ON `proposals` (`task_id`);--> statement-breakpoint
CREATE INDEX `proposals_by_status` ON `proposals` (`status`);--> statement-breakpoint
ALTER TABLE `runs` ADD `usage` text;