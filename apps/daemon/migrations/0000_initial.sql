CREATE TABLE `events` (
	`serial` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`run_id` text,
	`seq` integer,
	`body` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `events_by_run` ON `events` (`run_id`,`seq`);--> statement-breakpoint
CREATE TABLE `peers` (
	`daemon_id` text PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`pools` text NOT NULL,
	`seen_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `recordings` (
	`serial` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`id` text NOT NULL,
	`name` text,
	`status` text NOT NULL,
	`frame_count` integer DEFAULT 0 NOT NULL,
	`warnings` text NOT NULL,
	`error` text,
	`created_at` text NOT NULL,
	`ended_at` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `recordings_id_unique` ON `recordings` (`id`);--> statement-breakpoint
CREATE TABLE `runs` (
	`serial` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`id` text NOT NULL,
	`task_id` text NOT NULL,
	`task_name` text NOT NULL,
	`task_version` integer NOT NULL,
	`status` text NOT NULL,
	`desktop` text,
	`pool` text,
	`queue` text NOT NULL,
	`expires_at` integer NOT NULL,
	`idempotency_key` text,
	`fingerprint` text,
	`secrets` blob,
	`worker` text,
	`reported` integer DEFAULT 0 NOT NULL,
	`cancelling` integer DEFAULT false NOT NULL,
	`screenshot_bytes` integer DEFAULT 0 NOT NULL,
	`created_at` text NOT NULL,
	`started_at` text,
	`ended_at` text,
	`proof` text DEFAULT 'none' NOT NULL,
	`cost_usd` real,
	`error` text,
	`params` text NOT NULL,
	`options` text NOT NULL,
	`outputs` text NOT NULL,
	`steps` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `runs_id_unique` ON `runs` (`id`);--> statement-breakpoint
CREATE INDEX `runs_by_task` ON `runs` (`task_id`);--> statement-breakpoint
CREATE INDEX `runs_by_status` ON `runs` (`status`);--> statement-breakpoint
CREATE INDEX `runs_by_task_and_status` ON `runs` (`task_id`,`status`);--> statement-breakpoint
CREATE INDEX `runs_in_queue` ON `runs` (`queue`) WHERE status = 'queued';--> statement-breakpoint
CREATE INDEX `runs_by_expiry` ON `runs` (`expires_at`) WHERE status = 'queued';--> statement-breakpoint
CREATE INDEX `runs_with_screenshots` ON `runs` (`serial`,`screenshot_bytes`) WHERE screenshot_bytes > 0;--> statement-breakpoint
CREATE UNIQUE INDEX `runs_by_key` ON `runs` (`task_id`,`idempotency_key`) WHERE idempotency_key is not null;--> statement-breakpoint
CREATE TABLE `task_versions` (
	`task_id` text NOT NULL,
	`version` integer NOT NULL,
	`created_at` text NOT NULL,
	`reason` text NOT NULL,
	`diff` text NOT NULL,
	`task` text NOT NULL,
	PRIMARY KEY(`task_id`, `version`),
	FOREIGN KEY (`task_id`) REFERENCES `tasks`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `tasks` (
	`serial` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`id` text NOT NULL,
	`name` text NOT NULL,
	`version` integer NOT NULL,
	`recording_id` text,
	`run_count` integer DEFAULT 0 NOT NULL,
	`last_run_id` text,
	`head` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `tasks_id_unique` ON `tasks` (`id`);--> statement-breakpoint
CREATE UNIQUE INDEX `tasks_name_unique` ON `tasks` (`name`);